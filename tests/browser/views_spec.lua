require "node" "tests/browser/views.test.js"
