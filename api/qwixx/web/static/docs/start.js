SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#explorer",
  deepLinking: true,
  tryItOutEnabled: true,
  // By default it asks a public service to validate the specification.
  validatorUrl: null,
});
