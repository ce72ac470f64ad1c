# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: -jupytext.text_representation
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown] slideshow={"slide_type": "slide"}
# # 00 · Start here
#
# **Given a few noisy measurements, what can you predict, and how sure should you be?**
#
# *About 40 minutes.*

# %% [markdown] slideshow={"slide_type": "notes"}
# In 1929 Edwin Hubble published the distances and velocities of 24 "nebulae", which we now call
# galaxies. The farther ones were moving away faster. Anyone can lay a ruler through his points. It
# is harder to say how far the ruler could be turned and still fit them, or how far from it a 25th
# nebula might fall. Bayesian linear regression answers both questions, and by lecture 06 you will
# have derived every formula behind the picture below.
#
# This first notebook shows how to use the course, and goes over the little NumPy that it needs.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import blrlib as blr
from blrcourse.figures import start_here as figures

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Where we are going

# %% slideshow={"slide_type": "-"}
figures.destination()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Running cells
#
# Click a cell and press **Shift+Enter** to run it and move to the next.
#
# Cells share one Python session, the *kernel*, so run them from the top.

# %% slideshow={"slide_type": "fragment"}
nebulae = blr.datasets.hubble()
print(len(nebulae), "nebulae")
print("the farthest at", nebulae["distance"].max(), "megaparsecs (Mpc)")

# %% [markdown] slideshow={"slide_type": "notes"}
# The outputs that you see on opening a lecture were stored with it; the kernel itself starts empty.
# If a cell reports a `NameError`, an earlier one has not been run: here, probably the one with the
# imports. Whenever things look inconsistent, choose **Kernel → Restart Kernel and Run All Cells**.
#
# Two packages come with the course. `blrlib`, imported as `blr`, holds the mathematics. Each
# formula is first written out in NumPy and only then taken from the library, so you will know what
# each of its functions does. `blrcourse` draws the figures, to keep plotting code out of your way.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Quick questions
#
# After each main idea comes a question that takes about a minute.
#
# Decide on your answer first, then click it. It unfolds to say whether it is right, and why.
#
# Nothing is marked or recorded.

# %% [markdown] slideshow={"slide_type": "notes"}
# Each wrong option is a mistake that is easy to make, so its explanation is worth opening even when
# you chose well. From lecture 02 on, a lecture also begins with two or three *Recall* questions on
# the earlier ideas that it needs. If you miss one, follow its link before going on. Here is a first
# question.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** You open a lecture and go straight to a cell in the middle. It shows an output, but
# running it gives a `NameError`. What should you do?
#
# <details><summary>(a) Install the course again</summary>
#
# **No.** Nothing is broken. The cell uses a name that the kernel has not yet been given.
#
# </details>
# <details><summary>(b) Run the cells above it</summary>
#
# **Right.** The output was stored with the notebook. The kernel starts empty, and learns each name
# only when you run the cell that defines it.
#
# </details>
# <details><summary>(c) Reload the browser page</summary>
#
# **No.** Reloading shows the notebook again, but runs none of its cells, so the name is still
# missing.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Saving and coming back
#
# Start each sitting with `blr lab`. It opens your own copy of the course, where you left off.
#
# JupyterLab then saves your work every ten seconds. **Ctrl+S** (**Cmd+S** on a Mac) saves at once.

# %% [markdown] slideshow={"slide_type": "notes"}
# Since the copy is yours, change any cell you like. Trying a different number is the quickest way
# to test what you think you understood. Saving keeps your cells and their outputs, but not the
# kernel's variables, so when you come back, run the cells from the top again.
#
# If you have installed a newer version of the course, `blr lab` also brings up to date any notebook
# whose cells you have not changed. It never replaces one that you have edited. To get a fresh
# version of such a notebook, rename yours and run `blr lab` again.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Explorers
#
# An explorer is a figure with controls. Each comes with something to predict first.
#
# **Predict.** As nebulae are added, the two bands narrow. Would both shrink to nothing if we had
# millions of nebulae?

# %% slideshow={"slide_type": "subslide"}
from blrcourse.figures.start_here import first_slider

first_slider()

# %% [markdown] slideshow={"slide_type": "notes"}
# Run the cell above, then drag the slider, or click its handle and use the arrow keys. If the
# picture moves, your set-up works. Until the cell is run you see only a still picture.
#
# The kernel draws an explorer's pictures, and sends some ahead for the page to keep. So after the
# kernel is restarted, this slider may still work. Later explorers have several controls, and some
# of those will be dead until you run the explorer's cell again.
#
# <details><summary>Answer</summary>
#
# Only the dark band would. It shows our ignorance of the line, which data can remove. The pale
# band also includes the scatter of individual nebulae about the line, which we call
# [noise](../companion/glossary.ipynb#Noise), and measuring other nebulae does nothing to reduce that.
# Lecture 06 separates these two kinds of uncertainty.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** You restart the kernel. An explorer is still on the page, but one of its sliders no
# longer moves the picture. What brings it back?
#
# <details><summary>(a) Saving the notebook</summary>
#
# **No.** Saving writes the notebook to its file. It runs nothing, so the new kernel still knows of
# no slider.
#
# </details>
# <details><summary>(b) Restarting once more</summary>
#
# **No.** Every restart gives an empty kernel, and it was the restart that stopped the slider.
#
# </details>
# <details><summary>(c) Running its cell again</summary>
#
# **Right.** The old kernel drew the pictures, and it has gone. Running the cell makes a new slider,
# joined to the new kernel.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Checking exercises
#
# Each lecture has a sheet in `exercises/`, and `check` tries your answers.

# %% [markdown] slideshow={"slide_type": "notes"}
# This answer to a multiple-choice task from sheet 05 is wrong on purpose.

# %% slideshow={"slide_type": "fragment"}
from blrcourse import check

check("what_narrows", "a")

# %% [markdown] slideshow={"slide_type": "notes"}
# The checker knows the usual mistakes, so it can often name the idea that has gone wrong and the
# section to reread. It does not tell you the answer. If you are still stuck, each task has hints to
# unfold one at a time, and `solutions/` has the same sheets with every answer explained.
# [The first sheet](../exercises/01_probability.ipynb) goes with lecture 01, and each lecture ends
# with a link to its own.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Three commands for a terminal:
#
# | Command | What it does |
# |---|---|
# | `blr check` | shows your progress on the sheets that you have saved |
# | `blr practise` | writes a short new sheet, with fresh numbers, into `practice/` |
# | `blr practise 04 05` | does the same for lectures 04 and 05 |

# %% [markdown] slideshow={"slide_type": "notes"}
# In JupyterLab, **File → New → Terminal** opens one. A practice sheet is most useful a few days
# after a lecture, when it shows whether you can still do the working with numbers that you have not
# seen.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The route
#
# | Part I | Question |
# |---|---|
# | [01 Probability](01_probability.ipynb) | What rules must uncertainty obey? |
# | [02 Bayes' rule](02_bayes_rule.ipynb) | How should evidence change a belief? |
# | [03 Maximum likelihood](03_maximum_likelihood.ipynb) | Is the best-fitting value enough? |
# | [04 The design matrix](04_design_matrix.ipynb) | How do we fit a curve? |
# | [05 The posterior](05_posterior.ipynb) | Which curves remain plausible? |
# | [06 The predictive distribution](06_predictive.ipynb) | Where will the next point fall? |

# %% [markdown] slideshow={"slide_type": "subslide"}
# | Part II | Question |
# |---|---|
# | [07 The evidence](07_evidence.ipynb) | Which model do the data support? |
# | [08 Unknown noise](08_unknown_noise.ipynb) | What if we do not know the noise? |
# | [09 Big data](09_big_data.ipynb) | What if the data do not fit in memory? |
# | [10 Model checking](10_model_checking.ipynb) | How do we find out that we are wrong? |
# | [11 Kernels](11_kernels.ipynb) | What happens far from the data? |
# | [12 A case study](12_case_study.ipynb) | How does a whole analysis go? |

# %% [markdown] slideshow={"slide_type": "subslide"}
# | Part III | Question |
# |---|---|
# | [13 Reading the weights](13_reading_weights.ipynb) | What does a weight compare? |
# | [14 Groups](14_groups.ipynb) | Should we believe the best of eight schools? |
# | [15 Sampling](15_sampling.ipynb) | What if there is no formula? |
# | [16 Classification](16_classification.ipynb) | What if the target is yes or no? |
# | [17 Drifting weights](17_drifting_weights.ipynb) | What if the truth moves? |

# %% [markdown] slideshow={"slide_type": "subslide"}
# | If you have | Read |
# |---|---|
# | one day | 04, 05 and 06 |
# | two weeks | 01 to 06, then 08 and 10 |
# | twelve weeks | all of them, in order |

# %% [markdown] slideshow={"slide_type": "notes"}
# The one-day route assumes that you know Bayes' rule and the Gaussian already. If a term runs
# short, leave out 09 and 11, since nothing later rests on them. Part III lets you choose: 13 needs
# 08, 14 needs 07 and 08, 15 needs 10 and 14, 16 needs 10, and 17 needs 07 and 12.

# %% [markdown] slideshow={"slide_type": "notes"}
# Part I is complete in itself, Part II takes it to real use, and Part III goes beyond one Gaussian.
# You need Python, a little NumPy, matrix products and first-year calculus,
# but no probability. From lecture 04 on we use some more linear algebra; the
# [maths primer](A_maths_primer.ipynb) teaches it, and each lecture links to the section that it
# needs at the moment that it needs it.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Four notebooks stand beside the lectures.
#
# - The [glossary](../companion/glossary.ipynb) explains each term. Lectures link to it as they go.
# - The [formula sheet](../companion/formula_sheet.ipynb) gathers the main results of Parts I and II.
# - The [project](../companion/project.ipynb) is an open piece of work, to try after lecture 06.
# - [Your table](../companion/your_table.ipynb) analyses a file of your own.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## NumPy shapes
#
# A vector has shape `(N,)`. A matrix has shape `(N, M)`: one row for each data point.
#
# `@` is the matrix product, and `*` multiplies entry by entry.

# %% slideshow={"slide_type": "fragment"}
Phi = np.array([[1, 0], [1, 1], [1, 2]])  # shape (3, 2)
w = np.array([10, 2])  # shape (2,)
print(Phi @ w)  # shape (3,): one number for each row

# %% [markdown] slideshow={"slide_type": "notes"}
# Each entry of `Phi @ w` is one row of `Phi` multiplied by `w` and *summed*: the last is
# $1 \cdot 10 + 2 \cdot 2 = 14$. These are the heights of the line $10 + 2x$ at $x = 0, 1, 2$,
# which is how we shall evaluate every curve in the course. With `*` the products are formed but
# never summed, and NumPy does not complain:

# %% slideshow={"slide_type": "skip"}
print(Phi * w)

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** `Phi` has shape `(5, 2)` and `w` has shape `(2,)`. What is the shape of `Phi @ w`?
#
# <details><summary>(a) <code>(5,)</code></summary>
#
# **Right.** Each of the five rows is multiplied by `w` and summed, which leaves one number for each
# row.
#
# </details>
# <details><summary>(b) <code>(5, 2)</code></summary>
#
# **No.** That is the shape of `Phi * w`, which forms the products but does not add them up.
#
# </details>
# <details><summary>(c) <code>(2,)</code></summary>
#
# **No.** The axis of length 2 is the one that is summed over, so it disappears.
#
# </details>
# <details><summary>(d) <code>(5, 1)</code></summary>
#
# **No.** On paper the result is a column, but NumPy returns a flat vector when it is given one.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A column is not a vector
#
# Subtracting shape `(3,)` from shape `(3, 1)` raises no error. It gives every possible difference.

# %% slideshow={"slide_type": "fragment"}
t = np.array([11, 12, 13])
print(t - Phi @ w)  # the three differences that we wanted
print(t.reshape(3, 1) - Phi @ w)  # nine differences

# %% [markdown] slideshow={"slide_type": "notes"}
# This is *broadcasting*: NumPy stretches an axis of length 1 to match the other array. Sum those
# nine squared differences and you get a plausible number that is wrong. So although the
# mathematics treats vectors as columns, in code we keep them flat, with shape `(N,)`. Where we do
# want a column, `t[:, None]` makes one. When a result surprises you, print `.shape` first.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** `t` has shape `(4, 1)` and `y` has shape `(4,)`. How many numbers does
# `np.sum((t - y) ** 2)` add up?
#
# <details><summary>(a) Four</summary>
#
# **No.** That is what we wanted, but it needs both arrays to have the same shape.
#
# </details>
# <details><summary>(b) None: it fails</summary>
#
# **No.** An error would be helpful, but NumPy stretches the axis of length 1 without any warning.
#
# </details>
# <details><summary>(c) Sixteen</summary>
#
# **Right.** Broadcasting pairs every entry of `t` with every entry of `y`, so `t - y` has shape
# `(4, 4)`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Notation
#
# | Symbol | In code | Meaning |
# |---|---|---|
# | $x$, $t$ | `x`, `t` | an input, and the [target](../companion/glossary.ipynb#Target) measured there |
# | $N$, $M$ | `N`, `M` | the number of data points, and of weights |
# | $\mathbf{w}$ | `w` | the [weights](../companion/glossary.ipynb#Weights): the unknown numbers that fix a curve |
# | $\boldsymbol{\Phi}$ | `Phi` | the [design matrix](../companion/glossary.ipynb#Design-matrix), $N \times M$ |
# | $\alpha$, $\beta$ | `alpha`, `beta` | the [precision](../companion/glossary.ipynb#Precision) (1 / variance) of the [prior](../companion/glossary.ipynb#Prior), and of the noise |
# | $P$, $p$ | | a probability, and a probability [density](../companion/glossary.ipynb#Density) |

# %% [markdown] slideshow={"slide_type": "notes"}
# There is no need to learn this now, as each symbol is defined where it is first used, and the
# glossary lists the [symbols](../companion/glossary.ipynb#Symbols). Bold lower-case letters are
# vectors, bold capitals are matrices, $^\top$ is the transpose and $\ln$ is the natural logarithm,
# `np.log`. Colours keep their meaning too. Data are black, and three things that lecture 02
# introduces have a colour each: the prior is green, the
# [likelihood](../companion/glossary.ipynb#Likelihood) orange and the
# [posterior](../companion/glossary.ipynb#Posterior) blue.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** We fit a straight line, with an intercept and a slope, to Hubble's 24 nebulae. What is
# the shape of $\boldsymbol{\Phi}$?
#
# <details><summary>(a) $2 \times 24$</summary>
#
# **No.** That is the transpose. In this course the data points always run down the rows.
#
# </details>
# <details><summary>(b) $24 \times 2$</summary>
#
# **Right.** There is a row for each of the $N = 24$ nebulae, and a column for each of the $M = 2$
# weights.
#
# </details>
# <details><summary>(c) $24 \times 1$</summary>
#
# **No.** There is only one input, the distance, but the columns count weights, and the intercept is
# a weight too.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# ## Further reading
#
# You need no book to follow the course, but these two go well with it.
#
# - Bishop, *Pattern Recognition and Machine Learning* (2006), whose notation we use. Section 1.1,
#   "Example: Polynomial Curve Fitting", previews the problem, and chapter 3, "Linear Models for
#   Regression", is a brisker account of our lectures 04 to 07.
# - Downey, *Think Bayes*, second edition. Chapter 1, "Probability", and chapter 2, "Bayes's Theorem",
#   make a gentle start, with short pieces of Python in place of calculus.

# %% [markdown] slideshow={"slide_type": "notes"}
# **Next:** [01 · Probability](01_probability.ipynb), and then
# [its sheet](../exercises/01_probability.ipynb).
