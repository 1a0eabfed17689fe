//! Describing one route for the OpenAPI document.

use std::borrow::Cow;
use std::collections::BTreeMap;

use axum::http::StatusCode;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::schema::{KnownFormat, ObjectBuilder, SchemaFormat, Type};
use utoipa::openapi::security::{
    ApiKey, ApiKeyValue, HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme,
};
use utoipa::openapi::{
    self, Components, Content, ContentBuilder, HeaderBuilder, Ref, RefOr, Required, Response, Schema,
};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::problem;
use super::reply::JSON;
use super::spec::problem_examples::problem_example;
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::names::Named;
use crate::wire::output::encode;

/// The spec's name for the security scheme that sends a key in `Authorization`.
const KEY_AS_BEARER: &str = "session_key";
/// The spec's name for the security scheme that sends a key in `Session-Key`.
const KEY_IN_OWN_HEADER: &str = "session_key_header";

/// A builder for the description of one route.
pub(crate) struct Operation {
    operation: Box<openapi::path::Operation>,
    success_status: StatusCode,
    success: Box<Response>,
    /// The problems that the route can answer with.
    codes: Vec<ProblemCode>,
    /// The schemas that the description refers to, by name.
    schemas: Vec<(String, RefOr<Schema>)>,
}

impl Operation {
    pub(crate) fn new(tag: &str, id: &str, summary: &str, description: &str) -> Self {
        let builder = OperationBuilder::new()
            .tag(tag)
            .operation_id(Some(id))
            .summary(Some(summary))
            .description(Some(description));
        // Any route can meet an unknown query parameter, slow headers, the server's limits, or a failure.
        let codes = vec![
            ProblemCode::InvalidInput,
            ProblemCode::BodyTimeout,
            ProblemCode::RateLimited,
            ProblemCode::Busy,
            ProblemCode::Internal,
        ];
        Self {
            operation: Box::new(builder.build()),
            success_status: StatusCode::NO_CONTENT,
            success: Box::new(Response::new("Done.")),
            codes,
            schemas: Vec::new(),
        }
    }

    /// The `{id}` in the route.
    pub(crate) fn uuid_in_path(self, description: &str) -> Self {
        let uuid = ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::Custom("uuid".to_owned())));
        let id = ParameterBuilder::new()
            .name("id")
            .parameter_in(ParameterIn::Path)
            .required(Required::True)
            .description(Some(description))
            .schema(Some(uuid));
        self.parameters(vec![id.build()])
    }

    /// An optional request header.
    pub(crate) fn header(self, name: &str, description: &str) -> Self {
        let header = ParameterBuilder::new()
            .name(name)
            .parameter_in(ParameterIn::Header)
            .required(Required::False)
            .description(Some(description))
            .schema(Some(String::schema()));
        self.parameters(vec![header.build()])
    }

    /// Marks a route that needs a key if the session was created with keys.
    pub(crate) fn takes_key(mut self) -> Self {
        let no_key = SecurityRequirement::default();
        let with = |scheme: &str| SecurityRequirement::new(scheme, Vec::<String>::new());
        self.operation.security = Some(vec![no_key, with(KEY_AS_BEARER), with(KEY_IN_OWN_HEADER)]);
        self.errors(&[ProblemCode::KeyRequired, ProblemCode::NotYourSeat])
    }

    pub(crate) fn query<Q: IntoParams>(self) -> Self {
        self.parameters(Q::into_params(|| Some(ParameterIn::Query)))
    }

    fn parameters(mut self, parameters: Vec<Parameter>) -> Self {
        self.operation.parameters.get_or_insert_default().extend(parameters.into_iter().map(Into::into));
        self
    }

    /// A JSON request body, with an example in JSON text.
    pub(crate) fn body<B: ToSchema>(mut self, example: &str) -> Self {
        let content = self.add_json_content(NamedSchema::of::<B>(), example.as_bytes());
        self.request(vec![(JSON, content)]).errors(&[ProblemCode::MalformedJson])
    }

    /// As [`body`](Self::body), for a route that is usually called without one.
    pub(crate) fn optional_body<B: ToSchema>(self, example: &str) -> Self {
        let mut described = self.body::<B>(example);
        if let Some(RefOr::T(body)) = &mut described.operation.request_body {
            body.required = Some(Required::False);
        }
        described
    }

    /// Marks a route that takes no body, but reads one in order to refuse any field in it.
    pub(crate) fn refuses_body_fields(self) -> Self {
        self.errors(&[
            ProblemCode::MalformedJson,
            ProblemCode::BodyTooLarge,
            ProblemCode::UnsupportedEncoding,
        ])
    }

    /// A request body that is a text file. It is also described as binary, because some generated clients can send only
    /// binary bodies.
    pub(crate) fn text_body(self, example: &str) -> Self {
        let binary = ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)));
        self.request(vec![
            ("text/plain", content(String::schema(), example.into())),
            ("application/octet-stream", content(binary.into(), example.into())),
        ])
    }

    /// Sets the request body, which may come in any of these media types.
    fn request(mut self, forms: Vec<(&str, Content)>) -> Self {
        let mut body = RequestBodyBuilder::new().required(Some(Required::True));
        for (media_type, content) in forms {
            body = body.content(media_type, content);
        }
        self.operation.request_body = Some(body.build().into());
        self.errors(&[
            ProblemCode::BodyTooLarge,
            ProblemCode::UnsupportedEncoding,
            ProblemCode::LimitExceeded,
        ])
    }

    /// A JSON reply.
    pub(crate) fn reply<R: ToSchema>(mut self, description: &str, example: impl Serialize) -> Self {
        let content = self.add_json_content(NamedSchema::of::<R>(), &encode(&example));
        self.respond(description, JSON, content)
    }

    pub(crate) fn text_reply(self, media_type: &str, description: &str, example: &str) -> Self {
        self.respond(description, media_type, content(String::schema(), example.into()))
    }

    /// Adds another media type to the text reply that has been described.
    pub(crate) fn other_text_reply(mut self, media_type: &str, example: &str) -> Self {
        self.success.content.insert(media_type.to_owned(), content(String::schema(), example.into()).into());
        self
    }

    /// A reply that is an object of any shape.
    pub(crate) fn document_reply(self, media_type: &str, description: &str, example: Value) -> Self {
        self.respond(description, media_type, content(openapi::Object::new().into(), example))
    }

    fn respond(mut self, description: &str, media_type: &str, content: Content) -> Self {
        self.success_status = StatusCode::OK;
        *self.success = response(description, media_type, content);
        self
    }

    /// A further outcome that is not an error and has no body, such as 304.
    pub(crate) fn empty_reply(mut self, status: StatusCode, description: &str) -> Self {
        self.operation
            .responses
            .responses
            .insert(status.as_str().to_owned(), Response::new(description).into());
        self
    }

    /// Makes the reply a 201 with `Location`.
    pub(crate) fn created(mut self) -> Self {
        self.success_status = StatusCode::CREATED;
        self.reply_header(
            "Location",
            "The path of the new resource, after any `X-Forwarded-Prefix` that a proxy sent.",
        )
    }

    /// Adds a header to the successful reply. Describe that reply first, because describing it drops earlier headers.
    pub(crate) fn reply_header(mut self, name: &str, description: &str) -> Self {
        add_header(&mut self.success, name, description);
        self
    }

    pub(crate) fn errors(mut self, codes: &[ProblemCode]) -> Self {
        self.codes.extend(codes);
        self
    }

    fn add_json_content(&mut self, schema: NamedSchema, example: &[u8]) -> Content {
        let reference = self.add_schema(schema);
        let example = serde_json::from_slice(example).expect("an example is JSON");
        content(reference, example)
    }

    /// Keeps a schema and those of its parts for the spec's components, and returns a reference to it.
    fn add_schema(&mut self, named: NamedSchema) -> RefOr<Schema> {
        let name = (named.name)();
        self.schemas.push((name.to_string(), (named.schema)()));
        (named.add_parts)(&mut self.schemas);
        Ref::from_schema_name(name).into()
    }

    /// Finishes the description. The schemas and examples that it refers to are added to `components`.
    pub(crate) fn build(mut self, components: &mut Components) -> openapi::path::Operation {
        let about_nim = self.operation.tags.iter().flatten().any(|tag| tag == "Nim");
        let problem_schema = self.add_schema(NamedSchema::of::<Problem>());
        let mut codes_by_status: BTreeMap<u16, Vec<ProblemCode>> = BTreeMap::new();
        for &code in ProblemCode::VARIANTS.iter().filter(|code| self.codes.contains(code)) {
            codes_by_status.entry(code.status()).or_default().push(code);
        }

        let responses = &mut self.operation.responses.responses;
        responses.insert(self.success_status.as_str().to_owned(), (*self.success).into());
        for (status, codes) in codes_by_status {
            let response = problem_response(&codes, &problem_schema, about_nim, components);
            responses.insert(status.to_string(), response.into());
        }

        if self.operation.security.is_some() {
            add_key_schemes(components);
        }
        components.schemas.extend(self.schemas);
        *self.operation
    }
}

/// Describes the reply for problems that share one status. An example of each is added to `components`.
fn problem_response(
    codes: &[ProblemCode],
    schema: &RefOr<Schema>,
    about_nim: bool,
    components: &mut Components,
) -> Response {
    let mut content = ContentBuilder::new().schema(Some(schema.clone())).build();
    for &code in codes {
        let (name, problem) = problem_example(code, about_nim);
        let reference = Ref::new(format!("#/components/examples/{name}"));
        content.examples.insert(code.as_str().to_owned(), RefOr::Ref(reference));
        let example = ExampleBuilder::new().value(Some(json!(problem))).build();
        components.examples.insert(name, example.into());
    }

    let meanings: Vec<String> =
        codes.iter().map(|code| format!("`{}`: {}.", code.as_str(), code.title())).collect();
    let mut response = response(&meanings.join(" "), problem::MEDIA_TYPE, content);
    if codes.iter().any(|code| code.retry_after().is_some()) {
        add_header(&mut response, "Retry-After", "Seconds to wait before trying again.");
    }
    if codes.contains(&ProblemCode::KeyRequired) {
        add_header(&mut response, "WWW-Authenticate", "The scheme, `Bearer`.");
    }
    response
}

/// The functions of a type's [`ToSchema`], held as pointers. Code that takes this struct need not be generic, so it is
/// compiled only once.
struct NamedSchema {
    name: fn() -> Cow<'static, str>,
    schema: fn() -> RefOr<Schema>,
    add_parts: fn(&mut Vec<(String, RefOr<Schema>)>),
}

impl NamedSchema {
    fn of<T: ToSchema>() -> Self {
        Self { name: T::name, schema: T::schema, add_parts: T::schemas }
    }
}

fn add_key_schemes(components: &mut Components) {
    let description =
        "One of a session's `keys`, or the `key` of a seat. To join a game, it is the `invitation`.";
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(description));
    components.add_security_scheme(KEY_AS_BEARER, SecurityScheme::Http(bearer.build()));

    let description = "The same key, for a client behind a proxy that uses `Authorization` itself.";
    let header = ApiKey::Header(ApiKeyValue::with_description("Session-Key", description));
    components.add_security_scheme(KEY_IN_OWN_HEADER, SecurityScheme::ApiKey(header));
}

fn content(schema: RefOr<Schema>, example: Value) -> Content {
    ContentBuilder::new().schema(Some(schema)).example(Some(example)).build()
}

fn response(description: &str, media_type: &str, content: Content) -> Response {
    openapi::ResponseBuilder::new().description(description).content(media_type, content).build()
}

fn add_header(response: &mut Response, name: &str, description: &str) {
    let header = HeaderBuilder::new().description(Some(description)).build();
    response.headers.insert(name.to_owned(), header.into());
}
