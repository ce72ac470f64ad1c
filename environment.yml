# In a checkout: conda env create -f environment.yml && conda activate blr && blr lab
name: blr
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.12
  - dask-core>=2025.1
  - distributed>=2025.1
  - formulaic>=1.2
  - ipykernel>=6.29.5
  - ipython>=8.26
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyterlab>=4.5
  - jupytext>=1.17
  - markdown-it-py>=3
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.0
  - packaging>=24
  - pandas>=2.2
  - pillow>=11
  - psutil>=5.9
  - pygments>=2.19
  - scipy>=1.14
  - threadpoolctl>=3.5
  - tornado>=6.4
  - pip
  - pip:
      - latex2mathml>=3.77
      - sphinx-mathjax-offline>=0.0.2
      - sphinx-revealjs>=3.2,<4
      - -e .
