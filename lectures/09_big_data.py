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
# # 09 · Big data
#
# **How do you fit twenty million rows without ever holding them, and can you trust the digits?**
#
# *About 150 minutes, in two sittings: 60 on many rows, and 90 on rounding error.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Objectives
#
# - Reduce any number of rows to a few sufficient statistics.
# - Stream them in constant memory, and merge them on a cluster.
# - Estimate the cost of a fit from $N$ and $M$.
# - Explain why the textbook inverse loses digits.
# - Keep those digits with a triangular factor.

# %% [markdown] slideshow={"slide_type": "notes"}
# You need [least squares](../companion/glossary.ipynb#Least-squares) from
# [lecture 04](04_design_matrix.ipynb), the [posterior](../companion/glossary.ipynb#Posterior) from
# [lecture 05](05_posterior.ipynb), and [eigenvalues](A_maths_primer.ipynb#Eigenvalues). As ever,
# there are $N$ rows and $M$ [basis functions](../companion/glossary.ipynb#Basis-function).

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Before we start
#
# **Recall.** The prior has precision $\alpha\mathbf{I}$, and the noise has precision $\beta$. What
# is $\alpha\mathbf{I} + \beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$?
#
# <details><summary>(a) The posterior's covariance</summary>
#
# **No.** This matrix grows as rows are added, while a covariance should shrink. It is the inverse.
#
# </details>
# <details><summary>(b) The posterior's precision</summary>
#
# **Right.** The prior's precision and the data's add up to $\mathbf{S}_N^{-1}$. See
# [the posterior mean and covariance](05_posterior.ipynb#The-posterior-mean-and-covariance).
#
# </details>
# <details><summary>(c) The targets' covariance</summary>
#
# **No.** That has a row for each data point. This matrix has one for each weight.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Recall.** At the least-squares fit, the vector of residuals is perpendicular to what?
#
# <details><summary>(a) Every column of $\boldsymbol{\Phi}$</summary>
#
# **Right.** If it leaned along a column, changing that column's weight would shorten it. See
# [the geometry of least squares](04_design_matrix.ipynb#The-geometry-of-least-squares).
#
# </details>
# <details><summary>(b) Every row of $\boldsymbol{\Phi}$</summary>
#
# **No.** A row has $M$ entries and there are $N$ residuals, so the two cannot be compared.
#
# </details>
# <details><summary>(c) The target vector $\mathbf{t}$</summary>
#
# **No.** The targets are the fit plus the residuals, so they lean along the residuals.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Recall.** A matrix has an eigenvector with eigenvalue 3. What does multiplying by the matrix do
# to that vector?
#
# <details><summary>(a) Adds 3 to each of its entries</summary>
#
# **No.** An eigenvalue is a factor. Adding to the entries would usually change the direction.
#
# </details>
# <details><summary>(b) Turns it, and keeps its length</summary>
#
# **No.** An eigenvector is one of the special directions that the matrix does not turn.
#
# </details>
# <details><summary>(c) Triples it, without turning it</summary>
#
# **Right.** The matrix only stretches an eigenvector, and the
# [eigenvalue](A_maths_primer.ipynb#Eigenvalues) says by how much.
#
# </details>

# %% slideshow={"slide_type": "skip"}
import logging
import tracemalloc
from decimal import Decimal, localcontext
from fractions import Fraction

import dask.array as da
import numpy as np
from dask.distributed import Client, LocalCluster

import blrlib as blr
from blrcourse.figures import big_data as figures

alpha, beta = 2, 25  # The precisions of the prior and of the noise, as in lecture 05.


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Three rows, by pencil
#
# Fit $t = wx$ to the inputs 1, 2, 3 and the targets 2, 3, 7. Multiply out the misfit:
#
# $$
# \sum_n (t_n - w x_n)^2 = \sum_n t_n^2 - 2w \sum_n x_n t_n + w^2 \sum_n x_n^2
# $$
#
# $$
# = 62 - 58w + 14w^2
# $$
#
# The three sums 62, 29 and 14 give the misfit of every $w$. We no longer need the rows.

# %% [markdown] slideshow={"slide_type": "notes"}
# Check it at $w = 2$. The [residuals](../companion/glossary.ipynb#Residual) are 0, −1 and 1, whose
# squares add up to 2, and $62 - 116 + 56$ is 2 as well. A million rows would still leave only three
# sums. With several weights, two of the sums become a vector and a matrix.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Sufficient statistics
#
# What does the [likelihood](../companion/glossary.ipynb#Likelihood) need to know about the data?
# Only $N$ and the misfit:
#
# $$
# \ln p(\mathbf{t} \mid \mathbf{w}, \beta) =
# \frac{N}{2} \ln \frac{\beta}{2\pi} - \frac{\beta}{2} \|\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Multiply out the misfit, and the rows enter only through three products:
#
# $$
# \|\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2 = \mathbf{t}^\top\mathbf{t} -
# 2\,\mathbf{w}^\top \boldsymbol{\Phi}^\top\mathbf{t} +
# \mathbf{w}^\top \underbrace{\boldsymbol{\Phi}^\top\boldsymbol{\Phi}}_{\mathbf{G}}\, \mathbf{w}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# Here $\mathbf{t}^\top\mathbf{t}$ is a number, $\boldsymbol{\Phi}^\top\mathbf{t}$ is a vector of
# length $M$, and the *Gram matrix* $\mathbf{G}$ is $M \times M$. None of them gains entries as $N$
# grows. Yet with $N$ they give the likelihood of every $\mathbf{w}$ and every $\beta$, and Bayes'
# rule uses the data only through the likelihood. Quantities that determine the likelihood are
# called *[sufficient statistics](../companion/glossary.ipynb#Sufficient-statistics)*. In code we
# write `Phi_t` for $\boldsymbol{\Phi}^\top\mathbf{t}$ and `t_t` for $\mathbf{t}^\top\mathbf{t}$;
# the sheet's tasks call them `b` and `s`.

# %% [markdown] slideshow={"slide_type": "subslide"}
# $(N, \mathbf{G}, \boldsymbol{\Phi}^\top\mathbf{t}, \mathbf{t}^\top\mathbf{t})$ are **sufficient**:
# whatever the prior, they give the same posterior as the rows. For the isotropic prior,
#
# $$
# \mathbf{S}_N^{-1} = \alpha\mathbf{I} + \beta\mathbf{G}, \qquad \mathbf{m}_N = \beta\,\mathbf{S}_N\boldsymbol{\Phi}^\top\mathbf{t}
# $$

# %% slideshow={"slide_type": "-"}
def statistics(Phi, t):
    return len(t), Phi.T @ Phi, Phi.T @ t, t @ t


# %% [markdown] slideshow={"slide_type": "notes"}
# These two formulas use only $\mathbf{G}$ and $\boldsymbol{\Phi}^\top\mathbf{t}$. We keep $N$ and
# $\mathbf{t}^\top\mathbf{t}$ for questions about the noise: the [evidence](07_evidence.ipynb) and
# the [posterior over an unknown noise level](08_unknown_noise.ipynb) need the size of the misfit,
# and the number of rows that share it. The statistics contain neither $\alpha$ nor $\beta$, so both
# can be chosen after the rows have gone.

# %% slideshow={"slide_type": "skip"}
def posterior_from(G, Phi_t, alpha, beta):
    S_N = np.linalg.inv(alpha * np.eye(len(Phi_t)) + beta * G)
    return beta * S_N @ Phi_t, S_N


x, t_line, t_bent = figures.twins()
Phi_line = blr.design_matrix(x, blr.polynomial(1))
_, G, Phi_t, t_t = statistics(Phi_line, t_line)
m_N, S_N = posterior_from(G, Phi_t, alpha, beta)
post = blr.posterior(Phi_line, t_line, alpha=alpha, beta=beta)
misfit = t_t - 2 * m_N @ Phi_t + m_N @ G @ m_N
print("same posterior:", np.allclose(m_N, post.mean) and np.allclose(S_N, post.cov))
print("same misfit:   ", np.allclose(misfit, np.sum((t_line - Phi_line @ m_N) ** 2)))

# %% [markdown] slideshow={"slide_type": "notes"}
# Sufficient means sufficient *if the model is right*. The targets `t_bent` were constructed to have
# the same statistics as `t_line`, and look nothing like them.

# %% slideshow={"slide_type": "skip"}
pairs = zip(statistics(Phi_line, t_line), statistics(Phi_line, t_bent))
print([np.allclose(one, other) for one, other in pairs])

# %% slideshow={"slide_type": "subslide"}
figures.same_statistics(x, t_line, t_bent, alpha, beta)

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** You fit three basis functions to a million rows. What size is $\mathbf{G}$?
#
# <details><summary>(a) A million by a million</summary>
#
# **No.** That is $\boldsymbol{\Phi}\boldsymbol{\Phi}^\top$, with the transpose on the other factor.
# We never form it.
#
# </details>
# <details><summary>(b) A million by three</summary>
#
# **No.** That is $\boldsymbol{\Phi}$ itself. The product sums over its million rows.
#
# </details>
# <details><summary>(c) Three by three</summary>
#
# **Right.** It has one entry for each pair of columns, however many rows there are.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Streaming
#
# Each statistic is a sum over the rows. With $\boldsymbol{\phi}_n^\top$ for row $n$ of
# $\boldsymbol{\Phi}$,
#
# $$
# \mathbf{G} = \sum_n \boldsymbol{\phi}_n\boldsymbol{\phi}_n^\top, \qquad
# \boldsymbol{\Phi}^\top\mathbf{t} = \sum_n \boldsymbol{\phi}_n t_n
# $$
#
# $$
# \mathbf{t}^\top\mathbf{t} = \sum_n t_n^2
# $$
#
# So read a block of rows, add its statistics to the totals, and forget the block.

# %% [markdown] slideshow={"slide_type": "notes"}
# This is called *streaming*. Our source of data is a function that makes block number `k` on
# demand: 100,000 noisy points from a cubic whose weights we know. In real work it would read file
# number `k`. Seeding the generator with `k` makes the blocks differ from one another, while each is
# the same whenever it is asked for.

# %% slideshow={"slide_type": "skip"}
w_true, cubic, rows = np.array([0.5, -1.0, 2.0, 1.5]), blr.polynomial(3), 100_000


def read_block(k):
    rng = np.random.default_rng(k)
    Phi = blr.design_matrix(rng.uniform(-1, 1, rows), cubic)
    return Phi, Phi @ w_true + rng.normal(0, beta**-0.5, rows)


# %% [markdown] slideshow={"slide_type": "notes"}
# We stream 200 blocks, while Python's `tracemalloc` records the most memory in use at any moment.
# For the figure, we also note the posterior after each block.

# %% slideshow={"slide_type": "skip"}
tracemalloc.start()
totals, history, peaks = (0, 0, 0, 0), [], []
for k in range(200):
    totals = [old + new for old, new in zip(totals, statistics(*read_block(k)))]
    N, G_all, Phi_t_all, t_t_all = totals
    history.append(blr.Gaussian(*posterior_from(G_all, Phi_t_all, alpha, beta)))
    peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
tracemalloc.stop()

print(f"{N:,} rows, which would fill {N * (len(Phi_t_all) + 1) * 8 / 1e6:.0f} MB")
print("peak memory under 20 MB:", peaks[-1] < 20)
print("grew by under 1 MB from block 10 to block 200:", peaks[-1] - peaks[9] < 1)

# %% slideshow={"slide_type": "skip"}
streamed = history[-1]
for truth, mean, sd in zip(w_true, streamed.mean, streamed.std):
    print(f"truth {truth:4.1f}   posterior {mean:7.4f} ± {sd:.5f}")

# %% slideshow={"slide_type": "subslide"}
figures.stream(rows, history, w_true, beta)


# %% [markdown] slideshow={"slide_type": "notes"}
# Nothing was approximated: this is the posterior that all 800 MB would have given at once. Since
# $\mathbf{G}$ grows in proportion to $N$, the standard deviations of the weights fall as
# $1/\sqrt{N}$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** After 10,000 rows of a stream, a weight has posterior standard deviation 0.02. About
# what will it be after a million?
#
# <details><summary>(a) 0.002</summary>
#
# **Right.** A hundred times the rows divide the variance by 100, and so the standard deviation
# by 10.
#
# </details>
# <details><summary>(b) 0.0002</summary>
#
# **No.** It is the variance that falls a hundredfold. The standard deviation is its square root.
#
# </details>
# <details><summary>(c) 0.02</summary>
#
# **No.** The statistics keep their shape, but their entries grow, and so does the posterior's
# precision.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Merging
#
# Sums can be taken in any order and any grouping. For two separate sets of rows, 1 and 2,
#
# $$
# N = N_1 + N_2, \qquad \mathbf{G} = \mathbf{G}_1 + \mathbf{G}_2
# $$
#
# and the other two statistics add likewise. In the library they are a `Summary`, and `+` merges them.

# %% slideshow={"slide_type": "-"}
def summarize_block(k):
    return blr.summarize(*read_block(k))


print(summarize_block(0) + summarize_block(1))

# %% [markdown] slideshow={"slide_type": "notes"}
# A summary has the methods `posterior`, `maximum_likelihood`, `log_evidence`, `maximize_evidence`
# and `fit`. Since no block needs to know of any other, different processors can summarise different
# blocks at the same time. The merges can be shared out too, as a tree. This pattern is called *map
# and reduce*.

# %% slideshow={"slide_type": "subslide"}
figures.tree()

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A model has one weight. One block has $G = 2$ and
# $\boldsymbol{\Phi}^\top\mathbf{t} = 10$; another has $G = 8$ and
# $\boldsymbol{\Phi}^\top\mathbf{t} = 20$. What is the least-squares weight for both together?
#
# <details><summary>(a) 3.75</summary>
#
# **No.** That averages the blocks' own fits, 5 and 2.5, though the second block is four times as
# informative.
#
# </details>
# <details><summary>(b) 3</summary>
#
# **Right.** Add the statistics first, and then solve: $(10 + 20)/(2 + 8) = 3$.
#
# </details>
# <details><summary>(c) 7.5</summary>
#
# **No.** That adds the blocks' own fits, 5 and 2.5. It is the statistics that add.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A Dask cluster
#
# A cluster has three parts. *Workers* are processes that run tasks and hold their results. A
# *scheduler* decides which worker runs what. The *client*, in this notebook, submits the tasks.
#
# Submitting a task returns a *future* at once: a receipt for a result that will stay on its worker
# until we ask for it.

# %% [markdown] slideshow={"slide_type": "notes"}
# *This can wait for a second reading.* Nothing about rounding depends on this section or the next,
# but do run their cells, since later ones use the results.
#
# We start a real cluster of two worker processes. The address 127.0.0.1 keeps it within this
# computer. Dask's dashboard is off; its scheduler still serves a status page, and port 0 lets that
# take any free port, so that it cannot clash with another cluster.

# %% slideshow={"slide_type": "skip"}
settings = {
    "n_workers": 2,
    "threads_per_worker": 1,
    "processes": True,
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    "silence_logs": logging.ERROR,
}

# %% [markdown] slideshow={"slide_type": "notes"}
# Below, `client.map` submits one task for each of the same 200 blocks. Passing futures to a further
# task makes it wait for their results, so the `while` loop builds a tree that merges eight at a
# time. Only `.result()` brings anything back, and leaving the `with` block shuts the cluster down.
# (In a script, as opposed to a notebook, put the block under `if __name__ == "__main__":`, because
# each worker imports the script as it starts.)

# %% slideshow={"slide_type": "subslide"}
with LocalCluster(**settings) as cluster, Client(cluster) as client:
    parts = client.map(summarize_block, range(200))
    while len(parts) > 1:
        groups = [parts[i : i + 8] for i in range(0, len(parts), 8)]
        parts = client.map(sum, groups)
    seen = parts[0].result()
    print(len(client.nthreads()), "workers:", seen)

# %% [markdown] slideshow={"slide_type": "notes"}
# The cluster's posterior is the stream's. We can also ask for something that we had not planned,
# such as the noise level, without reading a row again. The true value is 0.2.

# %% slideshow={"slide_type": "skip"}
merged = seen.posterior(alpha=alpha, beta=beta)
print("same mean:", np.allclose(merged.mean, streamed.mean, rtol=1e-9, atol=0))
print("same sd:  ", np.allclose(merged.std, streamed.std, rtol=1e-9, atol=0))
print(f"noise sd:  {seen.maximum_likelihood().beta ** -0.5:.4f}")

# %% [markdown] slideshow={"slide_type": "notes"}
# If your data are already a Dask array, which is a NumPy array cut into blocks, the library builds
# the tree for you. It runs on the open client if there is one, and otherwise, as here, on threads.

# %% slideshow={"slide_type": "skip"}
Phi_0, t_0 = read_block(0)
Phi_dask, t_dask = da.from_array(Phi_0, chunks=(10_000, 4)), da.from_array(t_0, chunks=10_000)
print(np.allclose(blr.posterior(Phi_dask, t_dask, alpha=alpha, beta=beta).mean, history[0].mean))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## On many machines
#
# The mathematics stays. In the code, `Client(address)` joins a scheduler that is already running.
#
# **Workers read their own blocks**, from storage that all can reach.
#
# **Every machine needs the same packages**, in the same versions.
#
# **Machines fail.** Dask reruns lost tasks, so a task must give the same result twice.

# %% [markdown] slideshow={"slide_type": "notes"}
# You start the scheduler with the command `dask scheduler`, and a worker on each machine with `dask
# worker ADDRESS`, or have a batch system or cloud service do so. The network is then the slowest
# part. Send a task the *name* of a file, as we sent `k`: rows loaded in the notebook would all have
# to squeeze through its one connection. Blocks should be large enough to outweigh the cost of
# scheduling a task, roughly a millisecond, and small enough that several fit in a worker's memory.
# A cluster runs whatever code it is sent, so it belongs on a private network.
#
# Do not expect a cluster to be quicker on a small job. Every worker must first start Python and
# import the packages. A cluster pays when reading the rows takes minutes, or when they already lie
# on different machines.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A thousand large files lie on storage that every worker can reach. What should the
# notebook send with each task?
#
# <details><summary>(a) The rows of one file</summary>
#
# **No.** Then every row must pass through the notebook's one connection, while the workers wait.
#
# </details>
# <details><summary>(b) The totals so far</summary>
#
# **No.** Each task would then wait for the one before. A block's summary needs no other block.
#
# </details>
# <details><summary>(c) The name of one file</summary>
#
# **Right.** The worker reads the rows itself, and only a small summary travels back.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The cost in rows and columns
#
# | Step | Multiplications, roughly | Numbers held |
# |---|---|---|
# | summarise $N$ rows, $B$ at a time | $NM^2$ | $BM + M^2$ |
# | add two sets of statistics | none; $M^2$ additions | $M^2$ |
# | solve for the posterior | $M^3$ | $M^2$ |
# | predict one point, with its variance | $M^2$ | $M^2$ |

# %% [markdown] slideshow={"slide_type": "notes"}
# Each of the $M^2$ entries of $\mathbf{G}$ is a sum of $N$ products, which gives $NM^2$. Inverting
# a matrix clears $M$ columns, and each clearing touches $M^2$ entries, which gives $M^3$. We ignore
# constant factors, such as the half that symmetry saves. So when $N$ is much larger than $M$,
# nearly all the work is in the sums, which is the part that workers can share. Twice the rows take
# twice as long, and twice the columns four times.

# %% slideshow={"slide_type": "subslide"}
figures.cost()

# %% [markdown] slideshow={"slide_type": "notes"}
# The limit of the method is therefore $M$. With 100,000 basis functions, $\mathbf{G}$ alone fills
# 80 GB. [Lecture 11](11_kernels.ipynb) rewrites the model for the case of many columns and few
# rows.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A stream has a million rows and 1,000 basis functions. At 8 bytes a number, how much
# memory does $\mathbf{G}$ take?
#
# <details><summary>(a) 8 kB</summary>
#
# **No.** That holds 1,000 numbers, enough for $\boldsymbol{\Phi}^\top\mathbf{t}$. The Gram matrix
# has $M^2$ entries.
#
# </details>
# <details><summary>(b) 8 MB</summary>
#
# **Right.** It has $1000^2$ entries, which is a million numbers. The number of rows plays no part.
#
# </details>
# <details><summary>(c) 8 GB</summary>
#
# **No.** That would hold all of $\boldsymbol{\Phi}$, which a stream never keeps.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# **A good place to stop.** You can now reduce any number of rows to four statistics, merge them,
# and estimate the cost. That is enough for tasks 1 to 4 and 9 of the sheet. The second sitting asks
# how many digits of the answer survive rounding. When you return, run the cells above again first.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The textbook inverse loses digits
#
# In 1967 James Longley tried the regression programs of his day on 16 years of the US economy,
# predicting employment from six columns that are almost dependent. Some got hardly a digit right.
#
# We repeat his test on
#
# $$
# \mathbf{w}_\text{ML} = (\boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1} \boldsymbol{\Phi}^\top\mathbf{t}
# $$

# %% slideshow={"slide_type": "skip"}
economy = blr.datasets.longley()
names = economy.columns[:-1]
Phi = blr.design_matrix(np.column_stack([economy[name] for name in names]), blr.polynomial(1))
t = economy["employed"]


# %% [markdown] slideshow={"slide_type": "notes"}
# A computer rounds the result of every operation: to about 16 significant digits in NumPy's usual
# `float64`, and about 7 in `float32`. To measure the harm we need an answer with no rounding at
# all. Python's `Fraction` does exact arithmetic, and NumPy arrays can hold fractions, but
# `np.linalg.inv` cannot use them. So we invert by elimination: write $\mathbf{I}$ beside the
# matrix, then scale and subtract rows until the matrix has become $\mathbf{I}$. The same steps turn
# $\mathbf{I}$ into the inverse.

# %% slideshow={"slide_type": "skip"}
def inverse(matrix):
    M = len(matrix)
    both = np.hstack([matrix, np.eye(M, dtype=object)])
    for j in range(M):
        both[j] = both[j] / both[j, j]
        others = np.arange(M) != j
        both[others] -= np.outer(both[others, j], both[j])
    return both[:, M:]


def textbook(Phi, t):
    return inverse(Phi.T @ Phi) @ (Phi.T @ t)


def convert(matrix, kind):
    """The entries of a matrix, read from their decimal digits as numbers of another kind."""
    return np.frompyfunc(lambda value: kind(str(value)), 1, 1)(matrix)


exact = textbook(convert(Phi, Fraction), convert(t, Fraction))
print("residuals exactly orthogonal to every column:", end=" ")
print(all(convert(Phi, Fraction).T @ (convert(t, Fraction) - convert(Phi, Fraction) @ exact) == 0))


# %% [markdown] slideshow={"slide_type": "notes"}
# Python's `Decimal` rounds to as many digits as we choose, in the same way on every computer. We
# run the same function with seven. That is enough to store every entry of Longley's table exactly,
# so any error comes from the method.

# %% slideshow={"slide_type": "skip"}
def carrying(digits, method):
    with localcontext(prec=digits):
        return method(convert(Phi, Decimal), convert(t, Decimal))


def compare(w):
    print(f"{'':14}{'exact':>14}{'7 digits':>14}")
    for name, right, found in zip(("intercept", *names), exact, w):
        print(f"{name:14}{float(right):14.7g}{float(found):14.7g}")


# %% slideshow={"slide_type": "subslide"}
compare(carrying(7, textbook))


# %% [markdown] slideshow={"slide_type": "notes"}
# No weight has one correct digit, and three have the wrong sign. There was no warning. Sixteen
# digits postpone the trouble without removing it. We count the correct digits as $-\log_{10}$ of
# the relative error, in the worst weight. NumPy's last digits depend on the processor, so we print
# only bounds.

# %% slideshow={"slide_type": "skip"}
def correct_digits(w):
    error = max(abs(Fraction(found) / right - 1) for found, right in zip(w, exact))
    return max(0, -np.log10(float(error)))


by_inv = np.linalg.inv(Phi.T @ Phi) @ (Phi.T @ t)
by_solve = np.linalg.solve(Phi.T @ Phi, Phi.T @ t)
by_library = blr.maximum_likelihood(Phi, t).w
print("inv, fewer than 10 correct digits:  ", correct_digits(by_inv) < 10)
print("solve, fewer than 10 correct digits:", correct_digits(by_solve) < 10)
print("blrlib, more than 11 correct digits:", correct_digits(by_library) > 11)


# %% [markdown] slideshow={"slide_type": "notes"}
# The usual advice, to use `solve` in place of `inv`, does not help here. The damage comes from
# working with $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$ at all.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The condition number
#
# The *[condition number](../companion/glossary.ipynb#Condition-number)* $\kappa$ of a matrix is the
# most that it stretches a unit vector, divided by the least:
#
# $$
# \kappa(\boldsymbol{\Phi}) = \frac{\max \|\boldsymbol{\Phi}\mathbf{u}\|}{\min \|\boldsymbol{\Phi}\mathbf{u}\|},
# \qquad \|\mathbf{u}\| = 1
# $$
#
# Solving with a matrix can magnify relative errors $\kappa$ times, and so **lose about
# $\log_{10}\kappa$ digits**.

# %% [markdown] slideshow={"slide_type": "notes"}
# By pencil, take a diagonal matrix with the entries 10 and 0.1. It stretches $(1, 0)$ by 10 and
# $(0, 1)$ by 0.1, so $\kappa = 100$. For the targets $(10, 0)$ the weights are $(1, 0)$. Nudge the
# targets by a thousandth of their length, to $(10, 0.01)$, and the weights become $(1, 0.1)$. They
# have moved by a tenth of their length, 100 times as much.
#
# In general, suppose that $\boldsymbol{\Phi}\mathbf{w} = \mathbf{t}$, with $\mathbf{w}$ in the
# direction that is stretched most, and that rounding nudges $\mathbf{t}$ in the direction that is
# hardest to reach. Solving undoes both stretches: it divides the signal by the largest, and the
# error by the smallest. Their ratio has grown by $\kappa$. That is the worst case, so take the rule
# as a guide and not as an exact count. A large $\kappa$ means that some mixture of the columns
# nearly cancels: they are almost dependent.

# %% [markdown] slideshow={"slide_type": "subslide"}
# A squared stretch is a quadratic form in $\mathbf{G}$, so its extremes are the largest and
# smallest [eigenvalues](../companion/glossary.ipynb#Eigenvalue) of $\mathbf{G}$:
#
# $$
# \|\boldsymbol{\Phi}\mathbf{u}\|^2 = \mathbf{u}^\top\mathbf{G}\mathbf{u}
# \quad\Longrightarrow\quad
# \kappa(\boldsymbol{\Phi}) = \sqrt{\lambda_\text{max} / \lambda_\text{min}}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# But $\mathbf{G}$ itself stretches by those eigenvalues, with no square root:
#
# $$
# \kappa(\mathbf{G}) = \lambda_\text{max} / \lambda_\text{min} = \kappa(\boldsymbol{\Phi})^2
# $$
#
# **Forming the Gram matrix doubles the digits at risk.**

# %% [markdown] slideshow={"slide_type": "notes"}
# In the pencil example, $\mathbf{G}$ is diagonal with the entries 100 and 0.01, and their ratio is
# $100^2$. To see both results in general, give $\mathbf{u}$ the coordinates $z_j$ along the
# [eigenvectors](A_maths_primer.ipynb#Eigenvalues) of $\mathbf{G}$, so that $\sum_j z_j^2 = 1$. Then
# $\mathbf{u}^\top\mathbf{G}\mathbf{u} = \sum_j \lambda_j z_j^2$ is a weighted average of the
# eigenvalues, and $\|\mathbf{G}\mathbf{u}\|^2 = \sum_j \lambda_j^2 z_j^2$ one of their squares.
# Each is greatest or least when $\mathbf{u}$ is the eigenvector of $\lambda_\text{max}$ or
# $\lambda_\text{min}$.
#
# Before computing $\kappa$ we scale each column to length 1. A mere change of units can make
# $\kappa$ as large as you like, but these methods lose nothing by it, since rounding is relative to
# the size of each number.

# %% slideshow={"slide_type": "skip"}
def unit_columns(matrix):
    return matrix / np.linalg.norm(matrix, axis=0)


unit = unit_columns(Phi)
for name, matrix in [("Φ", unit), ("G", unit.T @ unit)]:
    kappa = np.linalg.cond(matrix)
    print(f"κ({name}) = {kappa:.1e}: {np.log10(kappa):.1f} digits at risk")

# %% [markdown] slideshow={"slide_type": "notes"}
# We carried seven digits and put nine at risk, so it is no surprise that none was right. Two
# columns are enough to show how digits are lost. If both have length 1 and the angle between them
# is $\theta$, then $\mathbf{G}$ has ones on its diagonal and their dot product,
# $\cos\theta \approx 1 - \theta^2/2$, off it. With $\theta = 0.0001$, one column stands off the
# other by $\sin\theta \approx 0.0001$, which seven digits can see. But $\cos\theta = 0.999999995$,
# which they round to 1. The stored $\mathbf{G}$ says that the columns are identical, and no solver
# can recover the difference between them.

# %% slideshow={"slide_type": "subslide"}
figures.two_gaps()


# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A design matrix stretches unit vectors by at most 20, and by at least 0.02. What is
# the condition number of its Gram matrix?
#
# <details><summary>(a) $10^3$</summary>
#
# **No.** That is the condition number of $\boldsymbol{\Phi}$. Forming the Gram matrix squares it.
#
# </details>
# <details><summary>(b) $2 \times 10^3$</summary>
#
# **No.** It is the number of digits at risk that doubles. The condition number is squared.
#
# </details>
# <details><summary>(c) $400$</summary>
#
# **No.** That is the largest eigenvalue of $\mathbf{G}$. It must be divided by the smallest.
#
# </details>
# <details><summary>(d) $10^6$</summary>
#
# **Right.** $\kappa(\boldsymbol{\Phi}) = 20/0.02 = 10^3$, and $\kappa(\mathbf{G})$ is the square of
# that.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The triangular factor
#
# We want a summary that stores $\sin\theta$ itself. Write any tall matrix of data $\mathbf{D}$ as
#
# $$
# \mathbf{D} = \mathbf{Q}\mathbf{R}, \qquad \mathbf{Q}^\top\mathbf{Q} = \mathbf{I}
# $$
#
# The columns of $\mathbf{Q}$ are perpendicular unit vectors, and $\mathbf{R}$ is square and upper
# triangular: zero below its diagonal. This is the
# **[QR factorisation](../companion/glossary.ipynb#QR-factorisation)**.

# %% [markdown] slideshow={"slide_type": "notes"}
# *Tall* means that the matrix has at least as many rows as columns. Take the columns of
# $\mathbf{Q}$ as new axes. Then column $j$ of $\mathbf{R}$ holds the coordinates of column $j$ of
# $\mathbf{D}$ along them. For our two nearly parallel columns these are $(1, 0)$ and
# $(\cos\theta, \sin\theta)$. Here is how to find such coordinates, in a case small enough for a
# pencil.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Take the columns $(3, 4)$ and $(1, 3)$. The first has length 5, so the first axis is $(0.6, 0.8)$.
#
# The second column reaches $0.6 \cdot 1 + 0.8 \cdot 3 = 3$ along that axis. Subtracting 3 times the
# axis leaves $(-0.8, 0.6)$, of length 1.
#
# $$
# \underbrace{\begin{pmatrix} 3 & 1 \\ 4 & 3 \end{pmatrix}}_{\mathbf{D}} =
# \underbrace{\begin{pmatrix} 0.6 & -0.8 \\ 0.8 & 0.6 \end{pmatrix}}_{\mathbf{Q}}
# \underbrace{\begin{pmatrix} 5 & 3 \\ 0 & 1 \end{pmatrix}}_{\mathbf{R}}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# With more columns, do the same. Take the first column's direction as an axis, record how far every
# later column reaches along it, and subtract that part from each. What is left is perpendicular to
# the axis, so repeat with what is left of the next column. A small remainder is found by
# subtraction *before* anything is squared.
#
# This is the *modified Gram–Schmidt* method. The classical version, which most algebra books give,
# measures each reach on the original column and not on what is left of it. The two agree in exact
# arithmetic, but with rounding the classical one can lose as many digits as the Gram matrix does.

# %% slideshow={"slide_type": "subslide"}
def triangle(D):
    D, K = D.copy(), D.shape[1]
    R = np.zeros((K, K), dtype=D.dtype)
    for j in range(K):
        R[j, j] = np.sqrt(D[:, j] @ D[:, j])
        axis = D[:, j] / R[j, j]  # column j of Q
        R[j, j + 1 :] = axis @ D[:, j + 1 :]
        D[:, j + 1 :] -= np.outer(axis, R[j, j + 1 :])
    return R


# %% slideshow={"slide_type": "skip"}
print(triangle(np.array([[3.0, 1.0], [4.0, 3.0]])).round(6))  # the pencil example, in floats

# %% [markdown] slideshow={"slide_type": "notes"}
# NumPy's `np.linalg.qr(D, mode="r")` reaches the same triangle by reflections, apart from the signs
# of its rows, and copes with dependent columns too. Use that in your own work; ours is for running
# in `Decimal`. Neither returns $\mathbf{Q}$, which is as large as the data, and which we shall not
# need.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Factorise $\mathbf{D} = [\boldsymbol{\Phi} \;\; \mathbf{t}]$, the
# [design matrix](../companion/glossary.ipynb#Design-matrix) with the targets as one more column.
# Since $\mathbf{Q}^\top\mathbf{Q} = \mathbf{I}$,
#
# $$
# \mathbf{R}^\top\mathbf{R} = \mathbf{D}^\top\mathbf{D} =
# \begin{pmatrix} \mathbf{G} & \boldsymbol{\Phi}^\top\mathbf{t} \\ \mathbf{t}^\top\boldsymbol{\Phi} & \mathbf{t}^\top\mathbf{t} \end{pmatrix}
# $$
#
# So the $M + 1$ rows of $\mathbf{R}$ have the same $\mathbf{G}$, $\boldsymbol{\Phi}^\top\mathbf{t}$
# and $\mathbf{t}^\top\mathbf{t}$ as the data. **With $N$, the triangle is sufficient.**

# %% slideshow={"slide_type": "skip"}
D = np.column_stack([Phi, t])
R = triangle(D)
print("RᵀR = DᵀD:       ", np.allclose(R.T @ R, D.T @ D))
print("NumPy's triangle:", np.allclose(abs(R), abs(np.linalg.qr(D, mode="r"))))
print(f"κ of its first M columns: {np.linalg.cond(unit_columns(R[:, :-1])):.1e}")


# %% [markdown] slideshow={"slide_type": "notes"}
# The triangle stretches every vector $\mathbf{v}$ exactly as much as $\mathbf{D}$ does, since
# $\|\mathbf{R}\mathbf{v}\|^2 = \mathbf{v}^\top\mathbf{D}^\top\mathbf{D}\mathbf{v} =
# \|\mathbf{D}\mathbf{v}\|^2$. So the condition number has not been squared. Now let $\mathbf{v}$ be
# $-\mathbf{w}$ with a 1 appended. That makes
# $\mathbf{D}\mathbf{v} = \mathbf{t} - \boldsymbol{\Phi}\mathbf{w}$, so the misfit too can be
# computed from $\mathbf{R}$.
# Call its top left $M \times M$ triangle $\mathbf{R}_\Phi$, the first $M$ entries of its last
# column $\mathbf{r}$, and its bottom right corner $\rho$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The rows of $\mathbf{R}$ have the same misfit as the data, for every $\mathbf{w}$:
#
# $$
# \mathbf{R} = \begin{pmatrix} \mathbf{R}_\Phi & \mathbf{r} \\ \mathbf{0}^\top & \rho \end{pmatrix}
# $$
#
# $$
# \|\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2 = \|\mathbf{r} - \mathbf{R}_\Phi\mathbf{w}\|^2 + \rho^2
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The first term can be made zero, and the second is the residual sum of squares:
#
# $$
# \mathbf{R}_\Phi\,\mathbf{w}_\text{ML} = \mathbf{r}, \qquad \text{RSS} = \rho^2
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# No inverse is needed. The last of these $M$ equations contains only the last weight. Once that is
# known, the one above has only one unknown, and so on upwards, which is called *back substitution*.
#
# Read the pencil example in this way, as the inputs 3 and 4 with the targets 1 and 3. Its triangle
# says that $5w = 3$, so $w_\text{ML} = 0.6$, and that $\text{RSS} = 1^2$. Indeed the residuals are
# $1 - 1.8 = -0.8$ and $3 - 2.4 = 0.6$, whose squares add up to 1.
#
# Here is Longley's problem again, with the same seven digits.

# %% slideshow={"slide_type": "skip"}
def by_factor(Phi, t):
    R, M = triangle(np.column_stack([Phi, t])), Phi.shape[1]
    w = np.zeros(M, dtype=R.dtype)
    for j in reversed(range(M)):
        w[j] = (R[j, M] - R[j, j + 1 : M] @ w[j + 1 :]) / R[j, j]
    return w


# %% slideshow={"slide_type": "subslide"}
compare(carrying(7, by_factor))

# %% slideshow={"slide_type": "skip"}
kept = {d: [correct_digits(carrying(d, f)) for f in (textbook, by_factor)] for d in range(7, 21)}
for d in (7, 16):
    print(f"{d:2} digits carried: inverse keeps {kept[d][0]:.1f}, factor keeps {kept[d][1]:.1f}")

# %% slideshow={"slide_type": "subslide"}
figures.digits_kept(kept)

# %% [markdown] slideshow={"slide_type": "notes"}
# Both routes do a little better than their worst cases of 9.3 and 4.6 digits. The factor is no cure
# for everything: when the residuals are large, least squares is itself sensitive in proportion to
# $\kappa^2$, whatever the method. And it removes only the error of the arithmetic. Almost dependent
# columns still leave the weights uncertain, as the posterior will report.
#
# You need no exotic data to meet this problem. A column of clock times, all large and close
# together, is nearly parallel to the column of ones.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** For a model with one weight, the triangle of $[\boldsymbol{\Phi} \;\; \mathbf{t}]$ has
# the rows $(4, 12)$ and $(0, 2)$. What are $w_\text{ML}$ and the RSS?
#
# <details><summary>(a) 3 and 4</summary>
#
# **Right.** The first row says that $4w = 12$. The RSS is the square of the corner, 2.
#
# </details>
# <details><summary>(b) 3 and 2</summary>
#
# **No.** The corner $\rho$ is the length of the residuals. The RSS is its square.
#
# </details>
# <details><summary>(c) 12 and 4</summary>
#
# **No.** The last column holds targets, not weights. The 12 must be divided by the 4 beside it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A clock that starts late
#
# We fit a line to twelve readings taken over 19 seconds.
#
# **Predict.** If the clock starts ten times later, how many more digits does each route lose?
#
# Computers count over $10^9$ seconds since 1970. Are 16 digits enough for the textbook inverse?

# %% slideshow={"slide_type": "subslide"}
from blrcourse.figures.big_data import late_clock

late_clock()

# %% [markdown] slideshow={"slide_type": "notes"}
# <details><summary>Answer</summary>
#
# The angle between the columns is about the spread of the times divided by their size. A clock ten
# times later multiplies $\kappa$ by 10, which puts one more digit at risk for the factor and two
# for the inverse. (Rounding is sometimes lucky, so the curves fall unevenly.) At $10^9$ seconds,
# $\kappa^2$ is about $10^{17}$, and 16 digits are not enough.
#
# Now measure time from the first row. Both routes recover, since the columns are no longer nearly
# parallel. Here the subtraction comes before any rounding. Seven digits cannot even tell the times
# apart near $10^9$, and once they are stored like that, no method can help.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the library does
#
# **To merge**, stack two triangles and factorise again. The stack has the right statistics:
#
# $$
# \begin{pmatrix} \mathbf{R}_1 \\ \mathbf{R}_2 \end{pmatrix}^\top
# \begin{pmatrix} \mathbf{R}_1 \\ \mathbf{R}_2 \end{pmatrix} =
# \mathbf{R}_1^\top\mathbf{R}_1 + \mathbf{R}_2^\top\mathbf{R}_2
# $$

# %% slideshow={"slide_type": "skip"}
halves = triangle(D[:8]), triangle(D[8:])
print(np.allclose(triangle(np.vstack(halves)), R))

# %% [markdown] slideshow={"slide_type": "subslide"}
# **To add the prior**, treat it as $M$ more rows, each saying that one weight is zero:
#
# $$
# \left\|
# \begin{pmatrix} \sqrt{\beta}\,\mathbf{t} \\ \mathbf{0} \end{pmatrix} -
# \begin{pmatrix} \sqrt{\beta}\,\boldsymbol{\Phi} \\ \sqrt{\alpha}\,\mathbf{I} \end{pmatrix} \mathbf{w}
# \right\|^2
# $$
#
# $$
# = \beta\|\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2 + \alpha\|\mathbf{w}\|^2
# $$
#
# Least squares on this stack gives the posterior mean $\mathbf{m}_N$. Its triangle gives the
# precision, $\mathbf{R}_\Phi^\top\mathbf{R}_\Phi = \mathbf{S}_N^{-1}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# The right side is $2(\beta E_D + \alpha E_W)$, whose minimum is the posterior mean, and the Gram
# matrix of the stacked design is $\beta\mathbf{G} + \alpha\mathbf{I}$. The rows of $\mathbf{R}$ can
# stand in for $\boldsymbol{\Phi}$ and $\mathbf{t}$ here too. We try it on the first block of the
# stream, where `np.eye(4, 5)` is $\mathbf{I}$ with its zero targets as a fifth column.

# %% slideshow={"slide_type": "skip"}
R_0 = triangle(np.column_stack([Phi_0, t_0]))
stack = np.vstack([np.sqrt(beta) * R_0, np.sqrt(alpha) * np.eye(4, 5)])
R_Phi = triangle(stack)[:4, :4]
print("m_N:  ", np.allclose(by_factor(stack[:, :4], stack[:, 4]), history[0].mean))
print("S_N⁻¹:", np.allclose(R_Phi.T @ R_Phi, history[0].precision))

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** To add a prior with $\alpha = 9$ on one weight, we stack one more row under the data.
# What are its basis value and its target?
#
# <details><summary>(a) 9 and 0</summary>
#
# **No.** Least squares squares each residual, so that row would add $81w^2$ to the misfit.
#
# </details>
# <details><summary>(b) 0 and 3</summary>
#
# **No.** That row adds 9 to the misfit whatever the weight is, and so changes nothing.
#
# </details>
# <details><summary>(c) 3 and 0</summary>
#
# **Right.** Its squared residual is $(0 - 3w)^2 = 9w^2$, which is the prior's term $\alpha w^2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# A `Summary` therefore holds $N$ and a triangle. One small object streams, merges, gives every fit,
# and keeps the digits.
#
# The library measures columns from the first row where that helps. It takes the quick route through
# $\mathbf{G}$ when that risks no more than about six digits, and QR otherwise.

# %% [markdown] slideshow={"slide_type": "notes"}
# *This can wait for a second reading.* The quick route rests on
# $\mathbf{R}^\top\mathbf{R} = \mathbf{D}^\top\mathbf{D}$, which says that $\mathbf{R}^\top$ is the
# [Cholesky factor](../companion/glossary.ipynb#Cholesky-factor) of lecture 05. QR also costs about
# $NM^2$, with a larger constant factor than the sums, and merging two triangles costs $M^3$. The
# library keeps a column of ones in its triangle, which lets it undo the shift of origin afterwards.
# On Longley's data that shift alone helps a great deal. Our stream never needed help, which is why
# the plain sums agreed with the cluster.

# %% slideshow={"slide_type": "skip"}
shifted = np.column_stack([Phi[:, 0], Phi[:, 1:] - Phi[0, 1:]])
print(f"Longley from its first row: κ = {np.linalg.cond(unit_columns(shifted)):.0f}")
print(f"a block of the stream:      κ = {np.linalg.cond(unit_columns(Phi_0)):.0f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The answer
#
# Reduce each block to its sufficient statistics, and merge them. Twenty million rows, 800 MB in
# all, passed through less than 20 MB, and two workers gave the same posterior.
#
# Check the condition number before you trust the digits. The triangular factor avoids squaring it:
# on Longley's data it kept nearly 14 digits of 16, and the textbook inverse 8. With large
# residuals, even the factor can lose more.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Common mistakes
#
# **Averaging the blocks' fits.** That counts a block which hardly constrains the weights as much as
# one which fixes them well.
#
# **Adding the blocks' posterior precisions.** Each holds the prior, which is then counted once for
# every block.
#
# **Adding triangles.** It is $\mathbf{R}^\top\mathbf{R}$ that adds. Stack them and factorise.

# %% [markdown] slideshow={"slide_type": "notes"}
# Files are often sorted, by time for instance, so that each block sees a narrow range of inputs.
# Here the first block of the stream is sorted by $x$ and cut into 100 pieces.

# %% slideshow={"slide_type": "skip"}
pieces = np.split(np.argsort(Phi_0[:, 1]), 100)
summaries = [blr.summarize(Phi_0[piece], t_0[piece]) for piece in pieces]
averaged = np.mean([each.posterior(alpha=alpha, beta=beta).mean for each in summaries], axis=0)
print("truth:   ", w_true)
print("merged:  ", sum(summaries).posterior(alpha=alpha, beta=beta).mean.round(2))
print("averaged:", averaged.round(2))

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Letting each block choose its own basis.** Centres, widths and scalings must be fixed
# beforehand, or column $j$ means something different in each block.
#
# **Taking a narrow posterior for a right model.** More rows shrink the error bars whether or not
# the basis can follow the data.

# %% [markdown] slideshow={"slide_type": "notes"}
# A straight line fitted to 100,000 points of our cubic is sure of its height at $x = 0$, and wrong
# by about a thousand standard deviations.

# %% slideshow={"slide_type": "skip"}
straight = blr.posterior(Phi_0[:, :2], t_0, alpha=alpha, beta=beta)
print(f"height at 0: {straight.mean[0]:.4f} ± {straight.std[0]:.4f}, truth {w_true[0]}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# The likelihood sees only $N$, $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$,
# $\boldsymbol{\Phi}^\top\mathbf{t}$ and $\mathbf{t}^\top\mathbf{t}$. They add over blocks, so a fit
# needs one pass, about $NM^2$ operations, and memory that does not grow with $N$.
#
# Forming $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$ squares the condition number. The triangle
# $\mathbf{R}$ of $[\boldsymbol{\Phi} \;\; \mathbf{t}]$ holds the same information without squaring
# it.

# %% [markdown] slideshow={"slide_type": "notes"}
# A summary cannot show a curve that was missed or a row that was mistyped. For that we must go back
# to the rows, or to a random sample of them, and look at the residuals.

# %% [markdown] slideshow={"slide_type": "notes"}
# ## Further reading
#
# Bishop, *Pattern Recognition and Machine Learning* (2006), section 2.4.1, "Maximum likelihood and
# sufficient statistics", shows that a whole family of distributions, not only the Gaussian, needs
# just a few sums of the data. Section 3.1.3, "Sequential learning", gives another way to fit a
# stream, by nudging the weights after each row.
#
# Deisenroth, Faisal and Ong, *Mathematics for Machine Learning*, is gentler. Section 3.8.3,
# "Gram-Schmidt Orthogonalization", builds perpendicular axes by the classical method, and section
# 6.6.2, "Sufficient Statistics", states the general definition.

# %% [markdown] slideshow={"slide_type": "notes"}
# **Practise:** [the exercises for this lecture](../exercises/09_big_data.ipynb).
#
# **Next:** [10 · Model checking](10_model_checking.ipynb).
