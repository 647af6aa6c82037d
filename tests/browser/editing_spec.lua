require "node" "tests/browser/editing.test.js"
