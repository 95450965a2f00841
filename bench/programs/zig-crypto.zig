//! Hashes, encrypts and signs.
const std = @import("std");
const crypto = std.crypto;

var message: [1 << 20]u8 = undefined;

pub fn main() !void {
    var key: [32]u8 = @splat(7);
    var tag: [16]u8 = undefined;
    @memset(&message, 1);
    inline for (.{ crypto.hash.sha2.Sha256, crypto.hash.sha3.Sha3_256, crypto.hash.Blake3 }) |Hash| {
        crypto.aead.chacha_poly.ChaCha20Poly1305.encrypt(&message, &tag, &message, "", @splat(0), key);
        Hash.hash(&message, &key, .{});
    }
    for (0..20) |_| {
        const pair = try crypto.sign.Ed25519.KeyPair.generateDeterministic(key);
        const signature = try pair.sign(&tag, null);
        try signature.verify(&tag, pair.public_key);
        key = signature.r;
    }
    var out = std.fs.File.stdout().writerStreaming(&.{});
    try out.interface.print("{x}\n", .{&key});
}
