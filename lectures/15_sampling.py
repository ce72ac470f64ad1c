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
# # 15 · Sampling
#
# **A chemical plant had two odd days. How much more ammonia does it lose when its water is 1 °C
# warmer, and how sure can we be, when there is no formula for the error bar?**
#
# *About 100 minutes: 45 on Gibbs sampling, and 55 on the Metropolis algorithm and on checking a
# sampler.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Objectives
#
# - Read means, intervals and probabilities from draws.
# - Build a Gibbs sampler from updates that you already know.
# - Sample any density that you can evaluate, by the Metropolis algorithm.
# - Check a sampler with $\hat R$ and the effective sample size.
# - Recognise a funnel, and write a model in PyMC.

# %% [markdown] slideshow={"slide_type": "notes"}
# You need the gamma distribution and the flat prior from [lecture 08](08_unknown_noise.ipynb), and
# the section on [outliers](10_model_checking.ipynb#Outliers) in lecture 10. The second half uses
# the eight schools of [lecture 14](14_groups.ipynb).

# %% slideshow={"slide_type": "skip"}
import numpy as np
from scipy import stats

import blrlib as blr
from blrcourse.figures import sampling as figures

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Before we start
#
# **Recall.** A noise [precision](../companion/glossary.ipynb#Precision) has the distribution
# $\operatorname{Gam}(\beta \mid 6, 2)$, with shape 6 and rate 2. What is its mean?
#
# <details><summary>(a) 12</summary>
#
# **No.** That takes 2 for a scale. [A rate
# divides](08_unknown_noise.ipynb#The-gamma-and-the-inverse-gamma), so the mean is $a/b$.
#
# </details>
# <details><summary>(b) 3</summary>
#
# **Right.** The mean of [a gamma](08_unknown_noise.ipynb#The-gamma-and-the-inverse-gamma) is its
# shape over its rate.
#
# </details>
# <details><summary>(c) 0.4</summary>
#
# **No.** That is $b/(a - 1)$, the mean of [the
# variance](08_unknown_noise.ipynb#The-gamma-and-the-inverse-gamma) $1/\beta$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Recall.** You average 100 independent values, each with standard deviation 5. What is the
# standard deviation of the average?
#
# <details><summary>(a) 0.05</summary>
#
# **No.** It is [the variance](02_bayes_rule.ipynb#The-variance-of-a-sum) that is divided by 100.
#
# </details>
# <details><summary>(b) 5</summary>
#
# **No.** That is the spread of one value. In [an
# average](02_bayes_rule.ipynb#The-variance-of-a-sum), errors partly cancel.
#
# </details>
# <details><summary>(c) 0.5</summary>
#
# **Right.** [The variance](02_bayes_rule.ipynb#The-variance-of-a-sum) is $25/100$, and we take its
# root.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Draws in place of a formula
#
# Lecture 10 fitted 21 days of a plant's loss of ammonia. The weight of water temperature was 1.30,
# or 0.56 without days 4 and 21.
#
# [Student-t](../companion/glossary.ipynb#Student-t) noise, which expects a few large errors, gave
# 0.75. But that was only the peak of the [posterior](../companion/glossary.ipynb#Posterior), with
# no error bar.

# %% [markdown] slideshow={"slide_type": "notes"}
# The loss is in tenths of a per cent, and the other two inputs are the air flow and the acid's
# concentration. We centre the inputs, which changes only the intercept. Lecture 10 maximised the
# likelihood, and that is the posterior's peak if the prior is flat in the weights and in the log of
# the noise's scale.
#
# We can evaluate likelihood times prior for the Student-t model anywhere. What we cannot do is
# integrate it, and every mean or interval is an integral. A grid, as in lecture 02, would need
# $100^5$ points to give each of four weights and the noise 100 values. But [lecture
# 06](06_predictive.ipynb#The-integral-by-sampling) did an integral another way.

# %% slideshow={"slide_type": "skip"}
plant = blr.datasets.stack_loss()
X = np.column_stack([plant["air_flow"], plant["water_temperature"], plant["acid"]])
Phi = np.column_stack([np.ones(21), X - X.mean(axis=0)])
loss = plant["loss"]


# %% [markdown] slideshow={"slide_type": "subslide"}
# Given $L$ draws $w^{(1)}, \dots, w^{(L)}$ from the posterior, an expectation is close to an
# average:
#
# $$
# \mathbb{E}[f(w) \mid \mathbf{t}] \approx \frac1L \sum_{l=1}^L f(w^{(l)})
# $$
#
# A probability is a share of the draws, and a 95% interval holds their middle 95%.

# %% [markdown] slideshow={"slide_type": "notes"}
# This is called a *Monte Carlo* estimate. Another set of draws would give a slightly different one,
# and its standard deviation from set to set is the [**Monte Carlo error**](../companion/glossary.ipynb#Monte-Carlo-error). For the mean of
# independent draws, that is the posterior's standard deviation over $\sqrt{L}$, however many
# unknowns there are. It measures our arithmetic, and not our knowledge of the plant.
#
# Independent draws are seldom to be had. We shall make each draw from the one before, by a random
# rule that looks no further back. Such a sequence is a **Markov chain**, and the method is [**Markov
# chain Monte Carlo**](../companion/glossary.ipynb#Markov-chain-Monte-Carlo), or MCMC.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** From 1,000 independent draws, a weight is $2.0 \pm 0.4$ (mean and standard deviation).
# What will 100,000 draws give, roughly?
#
# <details><summary>(a) $2.0 \pm 0.4$</summary>
#
# **Right.** More draws describe the same posterior more exactly. Only more data would narrow it.
#
# </details>
# <details><summary>(b) $2.0 \pm 0.04$</summary>
#
# **No.** It is the Monte Carlo error that falls tenfold, from 0.013 to 0.0013.
#
# </details>
# <details><summary>(c) $2.0 \pm 4$</summary>
#
# **No.** More draws reach further into the tails, but in the same proportions as before.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Gibbs sampling
#
# If we knew the noise, the weights would be easy. If we knew the weights, the noise would be easy.
#
# [**Gibbs sampling**](../companion/glossary.ipynb#Gibbs-sampling) takes turns. It draws each unknown from its distribution given the data and the
# latest values of all the others.

# %% [markdown] slideshow={"slide_type": "notes"}
# That distribution is called the unknown's *full conditional*, and one turn for every unknown is a
# *sweep*. We begin with Gaussian noise, because lecture 08 has the exact answer to check against.
# As [there](08_unknown_noise.ipynb#A-flat-prior), the weights have a [flat
# prior](../companion/glossary.ipynb#Flat-prior), and $p(\beta) \propto 1/\beta$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **By pencil first.** The targets 1, 2 and 6 measure one height $w$. Start at $\beta = 1/3$.
#
# Given that, $w$ has mean 3 and variance $1/(3\beta) = 1$. Say we draw 4.
#
# The squared residuals now sum to $9 + 4 + 4 = 17$, so we draw $\beta$ from
# $\operatorname{Gam}(3/2, 17/2)$. That is one sweep.

# %% [markdown] slideshow={"slide_type": "notes"}
# The first turn is the usual mean of three measurements, each with variance $1/\beta = 3$. For the
# second, hold $w$ at 4. Each target's Gaussian density brings a factor $\beta^{1/2}$, so the
# likelihood is proportional to $\beta^{3/2} e^{-17\beta/2}$. The prior $1/\beta$ makes that
# $\beta^{3/2 - 1} e^{-17\beta/2}$. A [gamma](../companion/glossary.ipynb#Gamma-distribution)
# density is proportional to $\beta^{a-1} e^{-b\beta}$, so we read off $a = 3/2$ and $b = 17/2$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# In general, with residuals $r_n = t_n - \boldsymbol{\phi}_n^\top \mathbf{w}$, likelihood times
# prior is
#
# $$
# p(\mathbf{w}, \beta \mid \mathbf{t}) \propto
# \beta^{N/2 - 1} \exp\Big(-\frac{\beta}{2} \sum_n r_n^2\Big)
# $$
#
# To find a full conditional, read this as a function of one unknown, with the other held fixed.

# %% [markdown] slideshow={"slide_type": "notes"}
# The $N/2$ in the power is the likelihood's, and the $-1$ is the prior's. As a function of
# $\mathbf{w}$ the product is the Gaussian of lecture 05 with $\alpha = 0$. As a function of $\beta$
# it is a power times an exponential, which is a gamma again.

# %% [markdown] slideshow={"slide_type": "subslide"}
# $$
# \mathbf{w} \mid \beta, \mathbf{t} \sim \mathcal{N}(\mathbf{m}_N, \mathbf{S}_N)
# $$
#
# $$
# \mathbf{S}_N^{-1} = \beta\, \boldsymbol{\Phi}^\top \boldsymbol{\Phi}, \qquad
# \mathbf{m}_N = \beta\, \mathbf{S}_N \boldsymbol{\Phi}^\top \mathbf{t}
# $$
#
# $$
# \beta \mid \mathbf{w}, \mathbf{t} \sim \operatorname{Gam}\Big(\frac N2,\; \frac12 \sum_n r_n^2\Big)
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# In the pencil example these gave the mean 3, the variance $1/(3\beta)$, the shape $3/2$ and the
# rate $17/2$.
#
# Why should this give the *joint* posterior? Suppose that the present pair $(\mathbf{w}, \beta)$ is
# a draw from it. Throw away $\mathbf{w}$, and what is left is a draw from
# $p(\beta \mid \mathbf{t})$. Draw a new $\mathbf{w}$ given that $\beta$. By the product rule the
# new pair has density $p(\beta \mid \mathbf{t})\, p(\mathbf{w} \mid \beta, \mathbf{t})$, which is
# the joint posterior again. The same holds for the other turn. So once the chain has the right
# distribution, it keeps it: the posterior is **stationary**.
#
# A theorem, which we do not prove, adds that the *distribution* of the draws approaches this one,
# though the draws themselves never settle. The chain must be able to get from anywhere to anywhere,
# and not be locked in a cycle. Ours qualifies, since a single sweep can land anywhere. The theorem
# does not say how soon the start is forgotten. So we discard the first draws, the **warm-up**, and
# we shall run several chains and compare them.
#
# In the code, `draw_weights` allows each point its own precision, which we shall want shortly. It
# makes a Gaussian draw from a [Cholesky factor](../companion/glossary.ipynb#Cholesky-factor).
# NumPy's `gamma` takes a scale, which is one over our rate.

# %% slideshow={"slide_type": "skip"}
def draw_weights(Phi, t, precisions, rng):
    S_N = np.linalg.inv((Phi.T * precisions) @ Phi)
    m_N = S_N @ Phi.T @ (precisions * t)
    return m_N + np.linalg.cholesky(S_N) @ rng.normal(size=len(m_N))


# %% slideshow={"slide_type": "subslide"}
def gibbs_gaussian(Phi, t, beta, sweeps, rng):
    draws = []
    for _ in range(sweeps):
        w = draw_weights(Phi, t, beta, rng)
        r = t - Phi @ w
        beta = rng.gamma(len(t) / 2, 2 / np.sum(r**2))
        draws.append([*w, beta])
    return np.array(draws)


# %% [markdown] slideshow={"slide_type": "notes"}
# We start four chains at widely different values of $\beta$, and keep 5,000 sweeps of each after a
# warm-up of 500. The result has an axis for the chain, one for the sweep, and one for the unknown.
# The weight of temperature is unknown number 2, counting from 0.

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(15)
starts = [0.001, 0.1, 1, 100]
gaussian = np.array([gibbs_gaussian(Phi, loss, beta, 5500, rng)[500:] for beta in starts])


def report(name, draws):
    low, high = np.quantile(draws, [0.025, 0.975])
    print(f"{name:11} {draws.mean():.2f} ± {draws.std():.2f}, 95% from {low:.2f} to {high:.2f}")


w_ML = np.linalg.solve(Phi.T @ Phi, Phi.T @ loss)
noise_var = np.sum((loss - Phi @ w_ML) ** 2) / (21 - 4)
exact = stats.t(21 - 4, w_ML[2], np.sqrt(noise_var * np.linalg.inv(Phi.T @ Phi)[2, 2]))
low, high = exact.interval(0.95)
print(f"lecture 08  {exact.mean():.2f} ± {exact.std():.2f}, 95% from {low:.2f} to {high:.2f}")
report("Gibbs", gaussian[..., 2])
print(f"mean of β: exact {1 / noise_var:.3f}, Gibbs {gaussian[..., 4].mean():.3f}")

# %% slideshow={"slide_type": "subslide"}
figures.against_exact(gaussian[0, :, 2], gaussian[..., 2], exact.pdf)


# %% [markdown] slideshow={"slide_type": "notes"}
# The draws meet lecture 08's Student-t, though we drew only Gaussians and gammas. To ignore the
# column of $\beta$ is to integrate $\beta$ out. That is also why the shape is $N/2$ here and was
# $(N - M)/2$ there: here the weights are given, and there they had been integrated out.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** To save time, you set each unknown to the *mean* of its full conditional, and draw
# nothing. What happens?
#
# <details><summary>(a) The same posterior, with less noise</summary>
#
# **No.** The spread of the draws is the posterior's width, and you have removed it.
#
# </details>
# <details><summary>(b) The chain drifts away without limit</summary>
#
# **No.** The weights go straight to least squares, and then nothing changes again.
#
# </details>
# <details><summary>(c) The chain stops at a single point</summary>
#
# **Right.** You have made a search for one fit, like lecture 10's, with no error bar.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Student-t noise
#
# In lecture 08, a Gaussian whose precision has a gamma distribution became a Student-t. So give
# each point its own unknown factor $u_n$ on the precision:
#
# $$
# t_n \sim \mathcal{N}\Big(\boldsymbol{\phi}_n^\top \mathbf{w},\; \frac{1}{\beta u_n}\Big), \qquad
# u_n \sim \operatorname{Gam}\Big(\frac{\nu}{2}, \frac{\nu}{2}\Big)
# $$
#
# We have added 21 unknowns, and made every full conditional easy.

# %% [markdown] slideshow={"slide_type": "notes"}
# Each $u_n$ has prior mean 1, and a small one marks a noisy day. The degrees of freedom $\nu$ say
# how alike the days are; as in lecture 10 we take $\nu = 4$.
#
# **By pencil first.** The prior of $u_n$ is then proportional to $u_n e^{-2u_n}$. Let $\beta = 1$,
# and let the residual be 4. Its Gaussian density is proportional to $u_n^{1/2} e^{-8u_n}$. The
# product, $u_n^{3/2} e^{-10u_n}$, is $\operatorname{Gam}(2.5, 10)$, with mean 0.25: this point
# counts for about a quarter of an ordinary one.

# %% [markdown] slideshow={"slide_type": "subslide"}
# In general, the factors that hold $u_n$ are
#
# $$
# u_n^{1/2} e^{-\beta u_n r_n^2/2} \;\times\; u_n^{\nu/2 - 1} e^{-\nu u_n/2}
# $$
#
# Add the powers, and add the rates:
#
# $$
# u_n \mid \mathbf{w}, \beta, \mathbf{t} \sim
# \operatorname{Gam}\Big(\frac{\nu + 1}{2},\; \frac{\nu + \beta r_n^2}{2}\Big)
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# Integrating the same product over $u_n$, by lecture 08's gamma integral, leaves a constant times
# $(\nu + \beta r_n^2)^{-(\nu + 1)/2}$. Take out the factor $\nu$, which is constant too, and the
# density of a residual is
#
# $$
# p(r_n \mid \beta) \propto \Big(1 + \frac{r_n^2}{\nu s_*^2}\Big)^{-(\nu + 1)/2}, \qquad
# s_*^2 = \frac1\beta
# $$
#
# That is lecture 10's Student-t noise, with scale $s_*$. And the mean of the gamma for $u_n$,
# $(\nu + 1)/(\nu + \beta r_n^2)$, is the very $u_n$ of lecture 10. There we set each unknown to one
# value in turn; now we draw it.
#
# Given all the $u_n$, the noise is Gaussian again, with $u_n r_n^2$ in place of $r_n^2$ in the
# exponent. So the other two turns are those of [weighted
# regression](10_model_checking.ipynb#Changing-noise).

# %% [markdown] slideshow={"slide_type": "subslide"}
# Given the $u_n$, point $n$ has precision $\beta u_n$:
#
# $$
# \mathbf{S}_N^{-1} = \beta \sum_n u_n \boldsymbol{\phi}_n \boldsymbol{\phi}_n^\top, \qquad
# \mathbf{m}_N = \beta\, \mathbf{S}_N \sum_n u_n t_n \boldsymbol{\phi}_n
# $$
#
# $$
# \beta \mid \mathbf{w}, \mathbf{u}, \mathbf{t} \sim
# \operatorname{Gam}\Big(\frac N2,\; \frac12 \sum_n u_n r_n^2\Big)
# $$

# %% slideshow={"slide_type": "subslide"}
def gibbs_student(Phi, t, nu, beta, sweeps, rng):
    u, draws = np.ones(len(t)), []
    for _ in range(sweeps):
        w = draw_weights(Phi, t, beta * u, rng)
        r = t - Phi @ w
        u = rng.gamma((nu + 1) / 2, 2 / (nu + beta * r**2))
        beta = rng.gamma(len(t) / 2, 2 / np.sum(u * r**2))
        draws.append([*w, beta, *u])
    return np.array(draws)


# %% slideshow={"slide_type": "skip"}
student = np.array([gibbs_student(Phi, loss, 4, beta, 5500, rng)[500:] for beta in starts])
temperature = student[..., 2]
report("air flow", student[..., 1])
report("temperature", temperature)
print(f"P(temperature's weight > 0) = {np.mean(temperature > 0):.2f}")
u_mean = student[..., 5:].mean(axis=(0, 1))
print(f"mean u on day 4: {u_mean[3]:.2f}, on day 21: {u_mean[20]:.2f}")

# %% slideshow={"slide_type": "subslide"}
figures.two_noises(temperature, exact.pdf)


# %% [markdown] slideshow={"slide_type": "notes"}
# Here is the error bar that lecture 10 lacked. The mean, 0.86, lies above that lecture's peak of
# 0.75, largely because the posterior has a longer tail to the right. In some sweeps days 4 and 21
# are nearly ignored, and in others they count, so our doubt about them is part of the interval.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** With $\nu = 4$, a point lies exactly on the present curve. What is the mean of its
# next $u_n$?
#
# <details><summary>(a) 1</summary>
#
# **No.** That is the prior mean. A residual of zero is evidence of a quiet day.
#
# </details>
# <details><summary>(b) 1.25</summary>
#
# **Right.** The shape is $5/2$ and the rate is $4/2$, so no point can expect more.
#
# </details>
# <details><summary>(c) Infinite</summary>
#
# **No.** The prior contributes $\nu/2$ to the rate, even when the residual is zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# **A good place to stop.** You can now put error bars on a regression with outliers, which is
# enough for tasks 1, 2 and 3 of the sheet. Next comes a sampler that needs no full conditionals,
# and then how to tell whether a sampler has worked.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The Metropolis algorithm
#
# Gibbs sampling needs conditionals that we recognise. Often we can only evaluate $\tilde p(w)$,
# likelihood times prior.
#
# **By pencil first.** There are two states, with $\tilde p(A) = 3$ and $\tilde p(B) = 1$. Always
# propose the other state. From B, accept. From A, accept with probability
# $\tilde p(B)/\tilde p(A) = 1/3$, and otherwise stay.

# %% [markdown] slideshow={"slide_type": "notes"}
# Put 400 walkers on the two states, 300 on A and 100 on B. In one step, about 100 go each way, and
# the shares stay at $3/4$ and $1/4$. With 200 on each, about 67 leave A and 200 arrive, so A gains.
# The rule has the right stationary distribution, and it used only the ratio of the two values of
# $\tilde p$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The [**Metropolis algorithm**](../companion/glossary.ipynb#Metropolis-algorithm) proposes a random step of typical size $\delta$, and accepts it with
# a probability:
#
# $$
# w' \sim \mathcal{N}(w, \delta^2), \qquad
# P(\text{accept}) = \min\Big(1, \frac{\tilde p(w')}{\tilde p(w)}\Big)
# $$
#
# If it refuses, the next draw is $w$ **again**. The
# [evidence](../companion/glossary.ipynb#Evidence) would cancel in the ratio, so we never need it.

# %% [markdown] slideshow={"slide_type": "notes"}
# To see why it works, count walkers again. If they are spread as the posterior, the flow from $w$
# to $w'$ is proportional to the number at $w$, times the density of that proposal, times the
# probability of accepting it.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The flow from $w$ to $w'$ is proportional to
#
# $$
# \tilde p(w)\; \mathcal{N}(w' \mid w, \delta^2)\; \min\Big(1, \frac{\tilde p(w')}{\tilde p(w)}\Big)
# $$
#
# $$
# = \mathcal{N}(w' \mid w, \delta^2)\; \min\big(\tilde p(w), \tilde p(w')\big)
# $$
#
# Swapping $w$ and $w'$ changes neither factor. Every flow is matched by its reverse, so the
# posterior is stationary.

# %% [markdown] slideshow={"slide_type": "notes"}
# This matching is called *detailed balance*. It needs a proposal that is as likely forwards as
# backwards. In code, `height` is $\ln\tilde p$, and we subtract logs, since the densities
# themselves may underflow. Each row of `now` is one chain, so that all the chains step together,
# and `step` may hold a size for each unknown.

# %% slideshow={"slide_type": "skip"}
def metropolis(log_p, start, step, length, rng):
    """Return draws of shape (chains, length, unknowns)."""
    now, height, draws = start, log_p(start), []
    for _ in range(length):
        proposal = now + step * rng.normal(size=now.shape)
        new_height = log_p(proposal)
        chance = np.exp(np.minimum(0, new_height - height))
        accept = rng.random(len(now)) < chance
        now = np.where(accept[:, None], proposal, now)
        height = np.where(accept, new_height, height)
        draws.append(now)
    return np.stack(draws, axis=1)


# %% [markdown] slideshow={"slide_type": "subslide"}
# **Predict.** We sample a Gaussian of standard deviation 1, in 2,000 steps of size $\delta$.
#
# At $\delta = 0.1$ nearly every proposal is accepted. Is that good? Move $\delta$, and find where
# the chain is worth the most independent draws. What share is accepted there?

# %% [markdown] slideshow={"slide_type": "notes"}
# Besides the share accepted, the explorer shows the chain's *worth*: how many independent draws
# would estimate the mean as well as these 2,000 do.

# %% slideshow={"slide_type": "subslide"}
from blrcourse.figures.sampling import step_size

step_size()

# %% [markdown] slideshow={"slide_type": "notes"}
# <details><summary>Answer</summary>
#
# It is not good. Tiny steps are accepted because they change almost nothing, and the chain crawls.
# Huge steps land where the density is low, so the chain stands still. The best $\delta$ is about 2
# to 3, where roughly 40 to 50% of the proposals are accepted. With many unknowns the best share is
# nearer a quarter. We compute a chain's worth [below](#Checking-the-chains).
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** In the example with A and B, you record a state only when a move is accepted. What
# share of your record is A?
#
# <details><summary>(a) $1/2$</summary>
#
# **Right.** The record reads A, B, A, B. It was the repeats that gave A its extra weight.
#
# </details>
# <details><summary>(b) $3/4$</summary>
#
# **No.** That is the share when each refusal records the present state again.
#
# </details>
# <details><summary>(c) $1/4$</summary>
#
# **No.** That is B's probability. Every accepted move into A is followed by one out of it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The eight schools again
#
# School $j$ of $J$ reports an effect $t_j$ of coaching, with known standard error $\sigma_j$. Its
# true effect is $\theta_j$:
#
# $$
# t_j \sim \mathcal{N}(\theta_j, \sigma_j^2), \qquad \theta_j \sim \mathcal{N}(\mu, \tau^2)
# $$
#
# The priors are $\mu \sim \mathcal{N}(0, 5^2)$ and a half-Cauchy of scale 5,
# $p(\tau) \propto 1/(1 + \tau^2/5^2)$.

# %% [markdown] slideshow={"slide_type": "notes"}
# [Lecture 14](14_groups.ipynb) solved this model on a grid, so it is a second test with a known
# answer. Variances add, so with $\theta_j$ integrated out,
# $t_j \sim \mathcal{N}(\mu, \sigma_j^2 + \tau^2)$. That leaves two unknowns.
#
# Since $\tau$ is positive, and may be tiny or large, we walk in $\ln\tau$. A step $d\ln\tau$ covers
# a length $\tau\, d\ln\tau$ of $\tau$, so the density of $\ln\tau$ is $\tau\, p(\tau)$. The factor
# $\tau$ is the [Jacobian](../companion/glossary.ipynb#Jacobian). It adds $\ln\tau$ to the log
# density, as the last term of `log_prior`.

# %% slideshow={"slide_type": "skip"}
schools = blr.datasets.eight_schools()
t, sigma = schools["effect"], schools["se"]


def log_prior(mu, log_tau):
    return -(mu**2) / (2 * 5**2) - np.log(1 + np.exp(2 * log_tau) / 5**2) + log_tau


def log_marginal(state):
    """Each row of state holds μ and ln τ."""
    mu, log_tau = state[:, :1], state[:, 1:2]
    var = sigma**2 + np.exp(2 * log_tau)
    terms = -np.log(var) / 2 - (t - mu) ** 2 / (2 * var)
    return log_prior(mu, log_tau)[:, 0] + terms.sum(axis=1)


# %% [markdown] slideshow={"slide_type": "notes"}
# We run four chains from random starts, with steps of 5 in $\mu$ and 2 in $\ln\tau$, found by
# trial. Each keeps 20,000 draws after a warm-up of 2,000. We also put the same density on a grid.
# Given $\mu$ and $\tau$, the mean of $\theta_1$ lies a share $\tau^2/(\tau^2 + \sigma_1^2)$ of the
# way from $\mu$ to $t_1$, and we average that too.

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(14)
walk = metropolis(log_marginal, rng.normal(0, 2, (4, 2)), np.array([5, 2]), 22_000, rng)[:, 2000:]

log_taus = np.arange(-9.99, 6, 0.02)
grid = np.stack(np.meshgrid(np.linspace(-15, 25, 81), log_taus), axis=-1).reshape(-1, 2)
mass = np.exp(log_marginal(grid))
mass /= mass.sum()

print("               μ     τ    θ₁  P(τ < 1)")
for name, states, weights in ("grid", grid, mass), ("Metropolis", walk.reshape(-1, 2), None):
    mu, tau = states[:, 0], np.exp(states[:, 1])
    theta_1 = mu + tau**2 / (tau**2 + sigma[0] ** 2) * (t[0] - mu)
    means = np.average([mu, tau, theta_1, tau < 1], axis=1, weights=weights)
    print(f"{name:10}", *(f"{mean:5.2f}" for mean in means))


# %% [markdown] slideshow={"slide_type": "subslide"}
# The grid gives lecture 14's posterior means: 4.40 for $\mu$, 3.60 for $\tau$ and 6.21 for
# $\theta_1$. The chains give 4.41, 3.58 and 6.21.
#
# Is that close enough? And how would we know, in a problem with no exact answer?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Checking the chains
#
# Chains that started far apart should end up alike.
#
# **By pencil first.** Two chains read 1, 2, 3 and 5, 6, 7. Within each, the variance is 1. But
# their means, 2 and 6, have variance 8. Neither chain has seen what the other has.

# %% [markdown] slideshow={"slide_type": "notes"}
# Both of those variances divide by one less than the count. In general, let each chain have $L$
# draws, let $W$ be the average of the variances within the chains, and let $B$ be the variance of
# their means. The letters stand for *within* and *between*.
#
# Now estimate the posterior's variance from all the chains together. The draw 7 lies 1 above its
# own chain's mean, 6, which lies 2 above the overall mean, 4. Every draw's distance splits into two
# such parts. Their mean squares add, because the first part averages to zero in each chain, and so
# the cross term does too. The first has mean square $W(L - 1)/L$, since $W$ divided by $L - 1$
# where a mean divides by $L$. For the second we use $B$. So the estimate is $W(L - 1)/L + B$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The statistic $\hat R$, read "R-hat", compares the spread of all the chains with that of one:
#
# $$
# \hat R = \sqrt{\frac{W (L - 1)/L + B}{W}}
# $$
#
# Our example has $\sqrt{2/3 + 8} = 2.94$. Chains that agree give nearly 1. Be suspicious above
# **1.01**.

# %% [markdown] slideshow={"slide_type": "notes"}
# In practice we first cut each chain in two and treat the halves as chains, so that a drift shared
# by all of them shows up too.
#
# Chains that agree can still be slow. **By pencil first:** write down each of 50 independent draws
# twice. You have 100 numbers, whose mean is only as good as that of 50. Half of the neighbouring
# pairs are copies, so neighbours have correlation $1/2$. Numbers further apart are never copies,
# and have correlation 0.
#
# The correlation between draws $k$ steps apart is the [**autocorrelation**](../companion/glossary.ipynb#Autocorrelation) $\rho_k$. The [variance
# of a sum](02_bayes_rule.ipynb#The-variance-of-a-sum) adds up the covariances of all pairs. Among
# $L$ draws there are $L$ pairs of a draw with itself, and $2(L - k)$ ordered pairs that are $k$
# apart, which is nearly $2L$ in a long chain. A pair that is $k$ apart has covariance
# $\rho_k \operatorname{var}[w]$, so the sum of the draws has a variance of nearly
#
# $$
# L \operatorname{var}[w] + 2L \sum_{k \ge 1} \rho_k \operatorname{var}[w]
# $$
#
# The mean is that sum divided by $L$, so we divide this variance by $L^2$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The mean of a long chain has variance
#
# $$
# \frac{\operatorname{var}[w]}{L} \Big(1 + 2\sum_{k \ge 1} \rho_k\Big) = \frac{\operatorname{var}[w]}{L_\text{eff}}
# $$
#
# So the chain is worth $L_\text{eff}$ independent draws, its [**effective sample size**](../companion/glossary.ipynb#Effective-sample-size):
#
# $$
# L_\text{eff} = \frac{L}{1 + 2\sum_k \rho_k}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# For the doubled draws this is $100/(1 + 2 \times 1/2) = 50$, as it should be. With several chains,
# the numerator counts the draws of them all. To estimate $\rho_k$, we standardise all the draws
# together, and average the products of those that are $k$ apart in the same chain. For large $k$
# the result is mostly noise, so we stop the sum before the first estimate that is not positive.
#
# The Monte Carlo error of a mean is now the posterior's standard deviation over
# $\sqrt{L_\text{eff}}$. Aim for an effective size of at least 400, which makes it a twentieth of
# that standard deviation.

# %% slideshow={"slide_type": "skip"}
def r_hat(chains):
    """For one unknown: chains has shape (chains, length), and the length is even."""
    halves = chains.reshape(2 * len(chains), -1)
    L = halves.shape[1]
    W = halves.var(axis=1, ddof=1).mean()
    B = halves.mean(axis=1).var(ddof=1)
    return np.sqrt((W * (L - 1) / L + B) / W)


def effective_size(chains):
    z, total = (chains - chains.mean()) / chains.std(), 0
    for k in range(1, chains.shape[1]):
        rho = np.mean(z[:, k:] * z[:, :-k])
        if rho <= 0:
            break
        total += rho
    return chains.size / (1 + 2 * total)


# %% slideshow={"slide_type": "skip"}
print("             draws  R-hat  effective  error")
checked = {"temperature": temperature, "μ": walk[..., 0], "τ": np.exp(walk[..., 1])}
for name, chains in checked.items():
    size = effective_size(chains)
    error = chains.std() / np.sqrt(size)
    print(f"{name:11} {chains.size:6} {r_hat(chains):6.2f} {round(size, -2):10.0f} {error:6.3f}")


# %% [markdown] slideshow={"slide_type": "notes"}
# All three pass. The means of $\mu$ and $\tau$ are within one Monte Carlo error of the grid's, so
# the gaps are no more than chance. The weight of temperature has an error of 0.004, small enough to
# quote its mean to two decimals, give or take one in the last. The ends of its interval rest on the
# few draws in the tails, and another run may move them by 0.02 or so.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A posterior has two peaks, far apart. All four chains start at the same one, and never
# leave it. What does $\hat R$ show?
#
# <details><summary>(a) A large value, since a peak is missed</summary>
#
# **No.** It is computed from the draws alone, and no draw knows of the other peak.
#
# </details>
# <details><summary>(b) A value far below 1</summary>
#
# **No.** Its square is at least $(L - 1)/L$, so it is never far below 1.
#
# </details>
# <details><summary>(c) A value close to 1</summary>
#
# **Right.** The chains agree, and are all wrong. That is why we start them far apart.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The funnel
#
# In most models with groups, the $\theta_j$ cannot be integrated out by hand. So let us sample all
# ten unknowns, just as the model is written.
#
# This is called the **centred** form. The posterior is the same, so we should again find
# $P(\tau < 1) = 0.20$.

# %% slideshow={"slide_type": "skip"}
def log_centred(state):
    """Each row of state holds μ, ln τ and the eight θ."""
    mu, log_tau, theta = state[:, :1], state[:, 1:2], state[:, 2:]
    groups = -log_tau - (theta - mu) ** 2 / (2 * np.exp(2 * log_tau))
    data = -((t - theta) ** 2) / (2 * sigma**2)
    return log_prior(mu, log_tau)[:, 0] + (groups + data).sum(axis=1)


rng = np.random.default_rng(0)
start = rng.normal(0, 2, (4, 10))
centred = metropolis(log_centred, start, np.array([1.5, 0.3] + [1.5] * 8), 22_000, rng)[:, 2000:]


# %% [markdown] slideshow={"slide_type": "notes"}
# "Centred" means that each $\theta_j$ is centred on $\mu$, and has nothing to do with centring
# inputs. In the code, `groups` is the log of $\mathcal{N}(\theta_j \mid \mu, \tau^2)$ less a
# constant, and its $-\ln\tau$ comes from the $1/\tau$ in front of that Gaussian.
#
# The steps were chosen by trial, so that about a quarter of the proposals are accepted. We shall
# see that the sampler fails all the same, and the reason is in the shape of the posterior. When
# $\tau = 10$, the $\theta_j$ have room to differ by several points. When $\tau = 0.1$, all eight
# must lie within a few tenths of $\mu$. The posterior is a [**funnel**](../companion/glossary.ipynb#Funnel), with a wide mouth and a
# narrow neck. A step that suits the mouth is nearly always refused in the neck, so a chain seldom
# gets in, and sticks when it does. A step that suits the neck would take ages to cross the mouth.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The cure is to walk in other unknowns. Measure each school's distance from $\mu$ in units of
# $\tau$:
#
# $$
# \theta_j = \mu + \tau \eta_j, \qquad \eta_j \sim \mathcal{N}(0, 1)
# $$
#
# This **non-centred** form is the same model. But under the prior, $\eta_j$ has the same width at
# every $\tau$.

# %% [markdown] slideshow={"slide_type": "notes"}
# Where is the Jacobian this time? Going from $\theta_j$ to $\eta_j$ multiplies the density by
# $\tau$, which cancels the Gaussian's $1/\tau$ and leaves $\mathcal{N}(\eta_j \mid 0, 1)$. So by
# writing the prior directly for $\eta_j$, we have already counted it.

# %% slideshow={"slide_type": "skip"}
def log_non_centred(state):
    """Each row of state holds μ, ln τ and the eight η."""
    mu, log_tau, eta = state[:, :1], state[:, 1:2], state[:, 2:]
    theta = mu + np.exp(log_tau) * eta
    data = -((t - theta) ** 2) / (2 * sigma**2)
    return log_prior(mu, log_tau)[:, 0] + (-(eta**2) / 2 + data).sum(axis=1)


step = np.array([2.4, 0.8] + [0.7] * 8)
non_centred = metropolis(log_non_centred, start, step, 22_000, rng)[:, 2000:]

# %% slideshow={"slide_type": "subslide"}
figures.funnel(centred, non_centred)

# %% slideshow={"slide_type": "subslide"}
print("            accepted  P(τ < 1)  R-hat  effective")
for name, draws in {"centred": centred, "non-centred": non_centred}.items():
    log_tau = draws[..., 1]
    moved, small = np.mean(np.diff(log_tau) != 0), np.mean(log_tau < 0)
    size = round(effective_size(log_tau), -1)
    print(f"{name:11} {moved:8.2f} {small:9.2f} {r_hat(log_tau):6.2f} {size:10.0f}")

# %% [markdown] slideshow={"slide_type": "notes"}
# The last two columns are for $\ln\tau$. Both samplers accept a similar, healthy share of their
# proposals, so that share is no test. The centred one gives 0.14 for a probability that is 0.20,
# and both checks warn us: $\hat R$ is 1.07, and its 80,000 draws are worth about 60. The
# non-centred one gives 0.19.
#
# How far out should we expect them to be? A share is a mean of 0s and 1s, whose standard deviation
# here is $\sqrt{0.2 \times 0.8} = 0.4$. Strictly, those 0s and 1s have an effective size of their
# own, but that of $\ln\tau$ is a rough guide. It gives errors of $0.4/\sqrt{60} \approx 0.05$ and
# $0.4/\sqrt{1500} \approx 0.01$, much as we found. A *trace plot*, of the draws in their order,
# shows the difference at a glance. We plot every twentieth.

# %% slideshow={"slide_type": "subslide"}
figures.traces(centred[..., 1], non_centred[..., 1])

# %% [markdown] slideshow={"slide_type": "notes"}
# The non-centred form is not always the better. If every school were measured very exactly, the
# data would fix $\theta_j$, and $\eta_j = (\theta_j - \mu)/\tau$ would have to move in step with
# $\mu$ and $\tau$. It suits groups with little data each, as here.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** Going from the centred to the non-centred form changes which of these?
#
# <details><summary>(a) The prior of each $\theta_j$</summary>
#
# **No.** Given $\mu$ and $\tau$, the sum $\mu + \tau\eta_j$ is still $\mathcal{N}(\mu, \tau^2)$.
#
# </details>
# <details><summary>(b) How fast the chains explore</summary>
#
# **Right.** The model is the same, in coordinates where one size of step suits most places.
#
# </details>
# <details><summary>(c) The true posterior of $\tau$</summary>
#
# **No.** Only our estimate changed, because the centred chains had not explored that posterior.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The same models in PyMC
#
# In practice you state the model, and a package supplies the sampler.
#
# PyMC and Stan use *Hamiltonian Monte Carlo*. It follows the
# [gradient](../companion/glossary.ipynb#Gradient) of the log density to make long moves that are
# still accepted, and tunes its step in the warm-up.

# %% [markdown] slideshow={"slide_type": "notes"}
# *This can wait for a second reading.* PyMC is not installed with this course, so the listings are
# text. PyMC needs an older NumPy than the course comes with. If you start the course with uv, stop
# it, and start it again with `--with pymc --with "numpy<2.6"` after `uv run`. Otherwise run
# `%pip install pymc "numpy<2.6"` in a cell, and restart the kernel. Either way, run the cells above
# again, since the listings use their data, and then paste the listings into cells after this one.
#
# The first is our model of the plant. A flat prior on $\ln\beta$ is our
# $p(\beta) \propto 1/\beta$, and PyMC calls the precision `lam`.

# %% [markdown] slideshow={"slide_type": "subslide"}
# ```python
# import pymc as pm
#
# with pm.Model():
#     w = pm.Flat("w", shape=4)
#     beta = pm.math.exp(pm.Flat("log_beta"))
#     y = pm.math.dot(Phi, w)
#     pm.StudentT("t", nu=4, mu=y, lam=beta, observed=loss)
#     plant_draws = pm.sample(5000, chains=4, random_seed=1)
# ```

# %% [markdown] slideshow={"slide_type": "notes"}
# It needs no $u_n$, since this sampler has no use for easy conditionals. The second listing is the
# schools, non-centred. PyMC's `Normal` takes a standard deviation. It moves to $\ln\tau$, and adds
# the Jacobian, by itself. A higher `target_accept` asks for smaller, more careful steps.

# %% [markdown] slideshow={"slide_type": "subslide"}
# ```python
# with pm.Model():
#     mu = pm.Normal("mu", 0, 5)
#     tau = pm.HalfCauchy("tau", 5)
#     eta = pm.Normal("eta", 0, 1, shape=8)
#     theta = pm.Deterministic("theta", mu + tau * eta)
#     pm.Normal("t", theta, sigma, observed=t)
#     school_draws = pm.sample(
#         5000, chains=4, target_accept=0.95, random_seed=1
#     )
# ```

# %% [markdown] slideshow={"slide_type": "notes"}
# The course's `benchmarks/sampling.py` runs both listings, and finds that their means differ from
# our samplers' by no more than Monte Carlo error explains. `pm.summary(school_draws)` prints
# refined versions of our two checks, as `r_hat` and `ess_bulk`. PyMC also reports *divergences*:
# moves in which it could not follow the density's curvature, as in the neck of a funnel. Treat them
# as you would a large $\hat R$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The answer
#
# Of two days with the same air flow and acid, the one with water 1 °C warmer loses on average
# **0.86 ± 0.37** more units of ammonia. The 95% interval runs from **0.18 to 1.66**.
#
# Gaussian noise gave $1.30 \pm 0.39$. Allowing for odd days lowers the weight, but it is still
# positive with probability 0.99.

# %% [markdown] slideshow={"slide_type": "notes"}
# A unit is 0.1% of the ammonia, and ± gives one standard deviation. The interval holds both of
# lecture 10's least-squares fits, 0.56 and 1.30. It rests on our choice of $\nu = 4$, which the
# sheet varies. And our checks say only that the draws describe this model's posterior. Whether the
# model describes the plant is still a question for the checks of lecture 10.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Common mistakes
#
# **Giving NumPy a rate.** Its `gamma` takes the scale, $1/b$.
#
# **Dropping refused steps.** The repeats are part of the sample.
#
# **Forgetting the Jacobian.** A walk in $\ln\tau$ needs $\ln\tau$ added to the log density.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Counting draws, and not effective draws.** The Monte Carlo error divides by
# $\sqrt{L_\text{eff}}$.
#
# **Reporting that error as the error bar.** The error bar is the spread of the draws.
#
# **Trusting one chain.** Run several from far apart, and test the code on a case with an exact
# answer.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# Averages over draws replace integrals. Gibbs sampling draws each unknown given the rest. The
# Metropolis algorithm needs only ratios of likelihood times prior.
#
# Both are right in the long run. $\hat R$ and the effective sample size can show that a run was too
# short, but cannot prove that it was long enough.

# %% [markdown] slideshow={"slide_type": "notes"}
# ## Further reading
#
# In Bishop, *Pattern Recognition and Machine Learning* (2006), section 11.2, "Markov Chain Monte
# Carlo", extends the Metropolis rule to proposals that are not symmetric. Section 11.3 is on Gibbs
# sampling, and 11.5 on Hamiltonian Monte Carlo, which it calls hybrid Monte Carlo.
#
# McElreath, *Statistical Rethinking* (second edition), chapter 9, "Markov Chain Monte Carlo", is
# gentler, and tells the Metropolis algorithm as the story of a king who visits islands. Its section
# 13.4 is on the funnel.

# %% [markdown] slideshow={"slide_type": "notes"}
# **Practise:** [the exercises for this lecture](../exercises/15_sampling.ipynb).
#
# **Next:** [16 · Classification](16_classification.ipynb).
