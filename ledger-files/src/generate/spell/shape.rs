//! The counts that size a block.

use super::*;

structs! {
    Shape {
        columns shelves slots kept most_hearings effects abilities hooks hearings watches awaited
        links globals streams piles shared auras
        whens once draws autos names open_piles pauses live loose_carried sourced flies paced
    }
}
