# spec/ builds the patched spec, and virtwave renders what it builds.
generators: [spec]
