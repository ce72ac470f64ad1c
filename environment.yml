# In a checkout: conda env create -f environment.yml && conda activate blr && blr lab
name: blr
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  # The libraries come by pip, since their latest releases reach conda-forge later.
  - pip:
      - -e .
