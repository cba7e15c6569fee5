mod pick; mod report; pub use {pick::*, report::*};
