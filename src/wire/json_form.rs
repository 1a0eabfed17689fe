//! JSON for the games' own structs, which know nothing of it.

/// Says how a struct of the games is written as JSON and described in the spec. The fields must match the real
/// ones, as for serde's `remote`, and take the usual `serde` and `schema` attributes.
macro_rules! json_form {
    ($(#[$meta:meta])* struct $name:ident { $($fields:tt)* }) => {
        const _: () = {
            type Real = $name;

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
