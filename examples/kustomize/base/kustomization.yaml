# The spec is a resource here, not a generator: an overlay cannot patch its base's generators.
resources: [blog.yaml]
