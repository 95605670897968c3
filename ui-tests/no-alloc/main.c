#include <inttypes.h>
#include <stdio.h>

uint64_t play(uint64_t count);

/* Rust's prebuilt core names this. Nothing unwinds, so it is never called. */
void rust_eh_personality(void) {}

int main(void) {
    const uint64_t digest = play(2000);
    printf("%016" PRIx64 "\n", digest);
    return digest != 0 ? 0 : 1;
}
