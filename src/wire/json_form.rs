//! Gives a struct of `games/` its JSON form. That layer does not depend on serde or utoipa, so it cannot derive one.

/// Implements `Serialize` and `ToSchema` for a struct that is defined elsewhere.
///
/// The macro takes a copy of the struct's definition, with the same name and the same fields. The copy may carry the
/// usual `serde` and `schema` attributes, and its doc comments become the descriptions in the OpenAPI spec.
///
/// The traits are derived for the copy, with serde's `remote` attribute, and the real struct forwards to them.
macro_rules! json_form {
    ($(#[$meta:meta])* struct $name:ident { $($fields:tt)* }) => {
        const _: () = {
            type Real = $name;

            // The copy has the real struct's name, because utoipa names the schema after it. Inside this block `$name`
            // therefore means the copy, and `Real` means the real struct.
            const _: () = {
                $(#[$meta])*
                #[derive(serde::Serialize, utoipa::ToSchema)]
                #[serde(remote = "Real")]
                struct $name { $($fields)* }

                impl serde::Serialize for Real {
                    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                        $name::serialize(self, serializer)
                    }
                }

                impl utoipa::PartialSchema for Real {
                    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                        <$name as utoipa::PartialSchema>::schema()
                    }
                }

                impl utoipa::ToSchema for Real {
                    fn schemas(all: &mut Vec<(String, utoipa::openapi::RefOr<utoipa::openapi::Schema>)>) {
                        <$name as utoipa::ToSchema>::schemas(all);
                    }
                }
            };
        };
    };
}
pub(crate) use json_form;
