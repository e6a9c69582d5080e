# Ready-made grids for long-document tests. Names and figures follow HaystackBench 0.1.0.
# `depths` is how many evenly spaced depths there are, from the start of the text to its end.
quick:
  context_lengths: [4096, 16384, 65536]
  depths: 5
standard:
  context_lengths: [4096, 8192, 16384, 32768, 65536, 131072]
  depths: 11
full:
  context_lengths: [4096, 8192, 16384, 32768, 65536, 131072, 262144, 524288, 950000]
  depths: 21
  trials_per_cell: 3
large_context:
  context_lengths: [131072, 262144, 524288, 950000]
  depths: 11
needlebench_32k:
  context_lengths: [1000, 2000, 4000, 8000, 16000, 32000]
  depths: 11
needlebench_128k:
  context_lengths: [1000, 2000, 4000, 8000, 16000, 32000, 64000, 128000]
  depths: 11
needlebench_1m:
  context_lengths: [4000, 16000, 64000, 128000, 262144, 524288, 950000]
  depths: 11
