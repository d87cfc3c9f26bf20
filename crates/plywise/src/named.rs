//! Choices that go by the same name in Rust, Python, flags and JSON.

/// Declares an enum with a name for each variant. A variant's doc comment is one line.
macro_rules! named {
    (
        $(#[$meta:meta])*
        pub enum $Choice:ident as $what:literal {
            $(#[doc = $about:literal] $(#[$default:ident])? $Variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $Choice {
            $(#[doc = $about] $(#[$default])? $Variant,)*
        }

        impl $Choice {
            /// Every one, with its name and what it means.
            pub const ALL: &'static [($Choice, &'static str, &'static str)] =
                &[$(($Choice::$Variant, $name, $about.trim_ascii())),*];

            /// The name that it is displayed as, and parsed from.
            pub fn name(self) -> &'static str {
                Self::ALL[self as usize].1
            }
        }

        impl std::fmt::Display for $Choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $Choice {
            type Err = crate::Error;

            fn from_str(name: &str) -> Result<$Choice, crate::Error> {
                let found = Self::ALL.iter().find(|it| it.1.eq_ignore_ascii_case(name.trim()));
                found.map(|it| it.0).ok_or_else(|| {
                    let (what, known) = ($what, [$($name),*].join(", "));
                    crate::Error::Request(format!("there is no {what} {name:?}; choose from {known}"))
                })
            }
        }
    };
}

pub(crate) use named;
