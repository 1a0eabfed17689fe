//! Describing one route for the OpenAPI document.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use serde::Serialize;
use utoipa::openapi::path::{OperationBuilder, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{self, Content, ContentBuilder, HeaderBuilder, Ref, RefOr, Required, Response, Schema};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::problem::{self, Code, Problem};
use super::reply::JSON;

pub struct Operation {
    builder: OperationBuilder,
    success: (StatusCode, Response),
    codes: Vec<Code>,
    schemas: Vec<(String, RefOr<Schema>)>,
}

impl Operation {
    pub fn new(tag: &str, id: &str, summary: &str, description: &str) -> Self {
        let builder = OperationBuilder::new()
            .tag(tag)
            .operation_id(Some(id))
            .summary(Some(summary))
            .description(Some(description));
        // Any route can meet an unknown query parameter, slow headers, the server's limits, or a failure.
        let codes =
            vec![Code::InvalidInput, Code::BodyTimeout, Code::RateLimited, Code::Busy, Code::Internal];
        Self {
            builder,
            success: (StatusCode::NO_CONTENT, Response::new("Done.")),
            codes,
            schemas: Vec::new(),
        }
    }

    pub fn path(self, name: &str, description: &str) -> Self {
        self.text_parameter(name, description, ParameterIn::Path, Required::True)
    }

    pub fn header(self, name: &str, description: &str) -> Self {
        self.text_parameter(name, description, ParameterIn::Header, Required::False)
    }

    fn text_parameter(
        mut self,
        name: &str,
        description: &str,
        place: ParameterIn,
        required: Required,
    ) -> Self {
        let parameter = ParameterBuilder::new()
            .name(name)
            .parameter_in(place)
            .required(required)
            .description(Some(description))
            .schema(Some(String::schema()));
        self.builder = self.builder.parameter(parameter);
        self
    }

    pub fn query<Q: IntoParams>(mut self) -> Self {
        for parameter in Q::into_params(|| Some(ParameterIn::Query)) {
            self.builder = self.builder.parameter(parameter);
        }
        self
    }

    /// A JSON request body, with an example in JSON text.
    pub fn body<B: ToSchema>(mut self, example: &str) -> Self {
        let example: serde_json::Value = serde_json::from_str(example).expect("an example is JSON");
        let schema = self.reference::<B>();
        self.request(JSON, content(schema, example)).errors(&[Code::MalformedJson])
    }

    pub fn text_body(self, example: &str) -> Self {
        self.request("text/plain", content(String::schema(), example))
    }

    fn request(mut self, media_type: &str, content: Content) -> Self {
        let body = RequestBodyBuilder::new().required(Some(Required::True)).content(media_type, content);
        self.builder = self.builder.request_body(Some(body.build()));
        self.errors(&[Code::BodyTooLarge, Code::LimitExceeded])
    }

    pub fn reply<R: ToSchema>(mut self, description: &str, example: impl Serialize) -> Self {
        let schema = self.reference::<R>();
        self.respond(description, JSON, content(schema, example))
    }

    pub fn text_reply(self, media_type: &str, description: &str, example: &str) -> Self {
        self.respond(description, media_type, content(String::schema(), example))
    }

    /// A reply that is an object of any shape.
    pub fn document_reply(self, media_type: &str, description: &str, example: serde_json::Value) -> Self {
        self.respond(description, media_type, content(openapi::Object::new().into(), example))
    }

    fn respond(mut self, description: &str, media_type: &str, content: Content) -> Self {
        self.success = (StatusCode::OK, response(description, media_type, content));
        self
    }

    /// Makes the reply a 201 with `Location`.
    pub fn created(mut self) -> Self {
        self.success.0 = StatusCode::CREATED;
        self.reply_header("Location", "The path of the new resource.")
    }

    /// Adds a header to the reply, which must have been described already.
    pub fn reply_header(mut self, name: &str, description: &str) -> Self {
        add_header(&mut self.success.1, name, description);
        self
    }

    pub fn errors(mut self, codes: &[Code]) -> Self {
        self.codes.extend(codes);
        self
    }

    fn reference<T: ToSchema>(&mut self) -> RefOr<Schema> {
        self.schemas.push((T::name().into(), T::schema()));
        T::schemas(&mut self.schemas);
        Ref::from_schema_name(T::name()).into()
    }

    /// The operation, and the named schemas that it refers to.
    pub fn build(mut self) -> (openapi::path::Operation, Vec<(String, RefOr<Schema>)>) {
        let schema = self.reference::<Problem>();
        let mut by_status: BTreeMap<StatusCode, Vec<Code>> = BTreeMap::new();
        for &code in Code::ALL.iter().filter(|code| self.codes.contains(code)) {
            by_status.entry(code.status()).or_default().push(code);
        }
        let mut builder = self.builder.response(self.success.0.as_str(), self.success.1);
        for (status, codes) in by_status {
            let meanings: Vec<String> =
                codes.iter().map(|code| format!("`{code}`: {}.", code.title())).collect();
            let content = ContentBuilder::new().schema(Some(schema.clone())).build();
            let mut response = response(&meanings.join(" "), problem::MEDIA_TYPE, content);
            if codes.iter().any(|code| code.retry_after().is_some()) {
                add_header(&mut response, "Retry-After", "Seconds to wait before trying again.");
            }
            builder = builder.response(status.as_str(), response);
        }
        (builder.build(), self.schemas)
    }
}

fn content(schema: RefOr<Schema>, example: impl Serialize) -> Content {
    let example = serde_json::to_value(example).expect("an example is plain data");
    ContentBuilder::new().schema(Some(schema)).example(Some(example)).build()
}

fn response(description: &str, media_type: &str, content: Content) -> Response {
    openapi::ResponseBuilder::new().description(description).content(media_type, content).build()
}

fn add_header(response: &mut Response, name: &str, description: &str) {
    let header = HeaderBuilder::new().description(Some(description)).build();
    response.headers.insert(name.to_owned(), header.into());
}
