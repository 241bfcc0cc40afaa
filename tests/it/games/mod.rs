//! The built-in games, against their rules.

mod hiperlaberinto;
mod pingouins;
