#!/usr/bin/env bash
# A linker for programs that run with glibc 2.17 or later.
exec cargo-zigbuild zig cc -- -target "$(uname -m)-linux-gnu.2.17" "$@"
