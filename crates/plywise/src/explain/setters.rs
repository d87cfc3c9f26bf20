//! Builders' methods that only set a field.

/// `name(field: Type);` makes a method `name` that sets `field`.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($field:ident: $type:ty);)*) => {$(
        $(#[$doc])*
        pub fn $name(self, $field: $type) -> Self {
            Self { $field, ..self }
        }
    )*};
}

pub(super) use setters;
