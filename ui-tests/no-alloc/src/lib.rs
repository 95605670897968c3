//! Plays the every-form catalog with no standard library and no allocator. `prove` builds and runs it.
#![no_std]

#[path = "../../every-form/orders.rs"]
mod orders;

mod rules {
    ledger_macros::ledger!("../every-form/content");
}

// ANCHOR: block
use ledger_runtime::Room;
use rules::World;
use static_cell::ConstStaticCell;

const ROOM: Room = World::ROOM.with_journal(64);
const WORDS: usize = World::words(ROOM);
static BLOCK: ConstStaticCell<[u64; WORDS]> = ConstStaticCell::new([0; WORDS]);
// ANCHOR_END: block
static OTHER_BLOCK: ConstStaticCell<[u64; WORDS]> = ConstStaticCell::new([0; WORDS]);
static SAVE: ConstStaticCell<[u8; 1 << 16]> = ConstStaticCell::new([0; 1 << 16]);

/// Gives random orders to a world and to a twin that is saved and copied, and gives a digest of all their checksums.
/// It gives 0 if anything went wrong, or if hardly anything happened.
#[unsafe(no_mangle)]
pub extern "C" fn play(count: u64) -> u64 {
    fight(count).unwrap_or(0)
}

fn fight(count: u64) -> Option<u64> {
    // ANCHOR: world
    let mut world = World::in_block(BLOCK.take(), 7, ROOM).ok()?;
    // ANCHOR_END: world
    let (mut twin, buffer, mut events) = (World::in_block(OTHER_BLOCK.take(), 0, ROOM).ok()?, SAVE.take(), 0);
    let mut digest: u64 = 0;
    for order in 0..count {
        if order % 40 == 0 {
            twin.copy_from(&world).ok()?;
        } else if order % 40 == 20 {
            // ANCHOR: save
            let bytes = postcard::to_slice(&world.save(), buffer).ok()?;
            twin.load(&mut postcard::Deserializer::from_bytes(bytes), |_| {}).ok()?;
            // ANCHOR_END: save
        }
        if orders::give(&mut world, order) != orders::give(&mut twin, order) || world.checksum() != twin.checksum() {
            return None;
        }
        // Orders as data need no allocator either.
        let legal = world.actors().find_map(|actor| world.legal_orders(actor).last()).filter(|_| order % 9 == 0);
        if legal.is_some_and(|legal| world.give(&legal).and(twin.give(&legal)).is_err()) {
            return None;
        }
        digest = digest.rotate_left(1) ^ world.checksum();
        events += world.drain_journal().count() as u64;
    }
    (events > count).then_some(digest)
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

#[cfg(not(target_arch = "wasm32"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
