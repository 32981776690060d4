//! Enums whose cases have a spelling.

/// Declares an enum with one spelling for each case, so that printing and parsing cannot disagree.
#[macro_export]
macro_rules! keywords {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$case_attribute:meta])* $case:ident = $spelling:literal,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $visibility enum $name {
            $($(#[$case_attribute])* #[serde(rename = $spelling)] $case,)*
        }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$case),*];

            pub fn name(self) -> &'static str {
                match self {
                    $($name::$case => $spelling,)*
                }
            }

            pub fn from_name(name: &str) -> Option<$name> {
                match name {
                    $($spelling => Some($name::$case),)*
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.pad(self.name())
            }
        }
    };
}
