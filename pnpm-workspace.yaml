packages:
  - examples
  - harness
  - packages/*
  - tools/*

catalog:
  "@modelcontextprotocol/client": ^2.6.0
  "@modelcontextprotocol/server": ^2.6.0
  ajv: ^8.20.0
  ajv-formats: ^3.0.1
  fast-check: ^4.11.1
  zod: ^4.6.7

# These ship prebuilt, so their install scripts have nothing to do.
ignoredBuiltDependencies:
  - "@google/genai"
  - esbuild
  - protobufjs
