-- It needs no browser, so it runs under the sanitizers too.
require "node" "tests/browser/server.test.js"
