"""The ELBench benchmark, as the files under `configs` describe it."""
