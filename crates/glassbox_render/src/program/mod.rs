mod compile; pub(crate) mod settings;
