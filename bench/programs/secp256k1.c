#include <secp256k1.h>

#include "sample.h"

// The crate that carries the library prefixes its names, and leaves contexts to the caller.
#define SECP(name) rustsecp256k1_v0_14_##name
#include <secp256k1_preallocated.h>

int main(void) {
  void *room = malloc(SECP(context_preallocated_size)(SECP256K1_CONTEXT_NONE));
  SECP(context) *context = SECP(context_preallocated_create)(room, SECP256K1_CONTEXT_NONE);
  static SECP(ecdsa_signature) signatures[200];
  for (int round = 0; round < 200; round++) {
    unsigned char secret[32], digest[32];
    for (int at = 0; at < 32; at++) secret[at] = random_below(255), digest[at] = random_below(256);
    SECP(pubkey) key;
    REQUIRE(SECP(ec_pubkey_create)(context, &key, secret));
    REQUIRE(SECP(ecdsa_sign)(context, &signatures[round], digest, secret, NULL, NULL));
    REQUIRE(SECP(ecdsa_verify)(context, &signatures[round], digest, &key));
  }
  print_checksum("signatures", signatures, sizeof signatures);
}
