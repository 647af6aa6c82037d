-- The module that users call `m`. Each file in api/ adds functions to it through `mottle.define`.
return require("mottle.registry").module
