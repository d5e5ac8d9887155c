# Only what must come from conda-forge: Python, and torch without gigabytes of CUDA.
# postBuild installs the rest from requirements.txt, and a test keeps the two files in step.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu=2.13.0
  - numpy=2.4.6  # torch brings it along, so name the version that pip would put in its place
  - pip
