- id: waxen-fmt
  name: waxen fmt --check
  description: Fail if WebAssembly text is not formatted
  entry: waxen fmt --check
  language: rust
  files: \.(wat|wast|wax)$
  require_serial: true

- id: waxen-check
  name: waxen check
  description: Report errors and warnings in WebAssembly modules
  entry: waxen check
  language: rust
  files: \.(wat|wax|wasm)$
  require_serial: true

- id: waxen-roundtrip
  name: waxen roundtrip
  description: Prove that WebAssembly modules survive printing and assembling
  entry: waxen roundtrip
  language: rust
  files: \.(wat|wax|wasm)$
  require_serial: true
