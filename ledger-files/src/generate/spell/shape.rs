//! The counts that size a block.

use super::*;

structs! {
    Shape {
        columns shelves slots kept most_hearings effects abilities hooks hearings watches globals streams piles shared auras
        whens once draws flies paced
    }
}
