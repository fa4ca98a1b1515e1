name: Install the release tools
description: Rust, cargo-dist, maturin and zig
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v5
      with:
        python-version: "3.11"
    - shell: bash
      run: |
        rustup default 1.95.0
        cargo install --locked cargo-dist@0.34.0
        pip install -r release/requirements.txt
