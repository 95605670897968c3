#include <inttypes.h>
#include <stdio.h>

uint64_t play(uint64_t count);

/* Rust's prebuilt core names this. Nothing unwinds, so it is never called. */
void rust_eh_personality(void) {}

int main(void) {
    const uint64_t orders = 2000;
    const uint64_t events = play(orders);
    printf("%" PRIu64 " orders caused %" PRIu64 " events, with no allocator\n", orders, events);
    return events > orders ? 0 : 1;
}
