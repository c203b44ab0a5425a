//! Search that the board games share.
