"""Times every feature: python -m tests.benchmarks --features --help"""
