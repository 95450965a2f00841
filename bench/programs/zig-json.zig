//! Writes JSON, parses it into a tree and groups it in a hash map.
const std = @import("std");

const Order = struct { customer: u32, price: f64, note: []const u8 };

pub fn main() !void {
    const heap = std.heap.wasm_allocator;
    var random = std.Random.DefaultPrng.init(1);
    const orders = try heap.alloc(Order, 60000);
    for (orders) |*order| order.* = .{
        .customer = random.random().uintLessThan(u32, 5000),
        .price = random.random().float(f64) + 0.5,
        .note = "a \"quoted\" note",
    };
    const text = try std.json.Stringify.valueAlloc(heap, orders, .{ .whitespace = .indent_2 });
    const tree = try std.json.parseFromSlice(std.json.Value, heap, text, .{});

    var totals = std.AutoArrayHashMap(i64, f64).init(heap);
    for (tree.value.array.items) |order| {
        const total = try totals.getOrPutValue(order.object.get("customer").?.integer, 0);
        total.value_ptr.* += order.object.get("price").?.float;
    }
    std.mem.sort(f64, totals.values(), {}, std.sort.desc(f64));
    var out = std.fs.File.stdout().writerStreaming(&.{});
    try out.interface.print("{x} {any}\n", .{ std.hash.Wyhash.hash(0, text), totals.values()[0..3] });
}
