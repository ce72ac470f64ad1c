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
# # 08 · Unknown noise
#
# **How wide should a 95% interval be, when the noise must be learned from the same few points?**
#
# *About 100 minutes.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Objectives
#
# - Show by simulation that plugging in $\alpha$ and $\beta$ covers too little.
# - Update a normal-inverse-gamma prior on the weights and the noise.
# - Derive the Student-t predictive distribution, and read its intervals.
# - Rebuild `blr.fit` in NumPy.
# - Recognise when its default prior shrinks or widens too much.

# %% [markdown] slideshow={"slide_type": "notes"}
# You need completing the square from [lecture 05](05_posterior.ipynb), the predictive distribution
# and coverage from [lecture 06](06_predictive.ipynb), and the evidence from
# [lecture 07](07_evidence.ipynb).

# %% slideshow={"slide_type": "skip"}
import numpy as np
from scipy import optimize, special, stats

import blrlib as blr
from blrcourse.figures import unknown_noise as figures

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Plugging in covers too little
#
# Lecture 07 chose the $\alpha$ and $\beta$ with the highest evidence. Predicting with them treats
# two estimates as certain.
#
# Test that on surveys of six nebulae, from a sky whose truth we know:
#
# $$
# t = 450\,x + \text{noise}, \qquad \sigma = 230 \text{ km/s}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# As before, $\sigma^2 = 1/\beta$ is the variance of the noise. Each survey measures nebulae evenly
# spaced from 0 to 2 Mpc, and gives 95% intervals for new nebulae at those distances. Since we know
# the sky, we need not draw the new ones: a *distribution function* gives the probability below any
# value, and the standard Gaussian's, `special.ndtr`, tells us exactly what share would fall between
# `low` and `high`.

# %% slideshow={"slide_type": "skip"}
line = blr.polynomial(1)


def surveys(N, sigma, count=1000):
    """N distances, and one row of velocities for each survey."""
    x = np.linspace(0, 2, N)
    return x, 450 * x + np.random.default_rng(8).normal(0, sigma, (count, N))


def share_inside(low, high, x, sigma):
    return special.ndtr((high - 450 * x) / sigma) - special.ndtr((low - 450 * x) / sigma)


def plug_in(x, t):
    Phi = blr.design_matrix(x, line)
    best = blr.maximize_evidence(Phi, t)
    return blr.predictive(best.posterior, Phi, beta=best.beta)


# %% slideshow={"slide_type": "skip"}
x_six, T_six = surveys(6, 230)
predictions = [plug_in(x_six, t) for t in T_six]
estimates = np.sqrt([p.noise_var for p in predictions])
inside = np.array([share_inside(*p.interval(), x_six, 230).mean() for p in predictions])
print(f"coverage {inside.mean():.0%}")
print("the middle 90% of the noise estimates:", np.quantile(estimates, [0.05, 0.95]).round())

# %% slideshow={"slide_type": "subslide"}
figures.lucky_surveys(estimates, inside, 230)

# %% [markdown] slideshow={"slide_type": "notes"}
# The intervals promise 95% and hold 88%, so they miss more than twice as often as they should. Six
# points can happen to fall near a line, and then the survey concludes that the noise is small. The
# errors do not cancel: too wide an interval gains at most 5 points of coverage, while too narrow a
# one can lose 50.
#
# Lecture 06 met the same fault in plugging in one $\mathbf{w}$, and mended it by averaging over the
# posterior. To do that for $\beta$, we need a prior for it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The gamma and the inverse-gamma
#
# As a function of $\beta$, the likelihood is a power times an exponential,
# $\beta^{N/2} e^{-\beta E_D}$. A conjugate prior has the same form:
#
# $$
# \operatorname{Gam}(\beta \mid a, b) = \frac{b^a}{\Gamma(a)}\, \beta^{a-1} e^{-b\beta}, \qquad \beta > 0
# $$
#
# This is the **gamma distribution**, with *shape* $a > 0$ and *rate* $b > 0$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The *gamma function* is defined by $\Gamma(a) = \int_0^\infty v^{a-1} e^{-v}\, dv$. Substituting
# $v = b\beta$ gives **the gamma integral**, the one tool that this lecture needs:
#
# $$
# \int_0^\infty \beta^{a-1} e^{-b\beta}\, d\beta = \frac{\Gamma(a)}{b^a}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Integration by parts gives $\Gamma(a + 1) = a\,\Gamma(a)$, so
#
# $$
# \mathbb{E}[\beta] = \frac{b^a}{\Gamma(a)}\, \frac{\Gamma(a + 1)}{b^{a+1}} = \frac{a}{b}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The gamma integral shows that the density integrates to 1. In the expectation, the extra factor
# $\beta$ has raised $a$ to $a + 1$. A factor $1/\beta$ lowers it instead, and gives
# $\mathbb{E}[\sigma^2] = b/(a - 1)$ when $a > 1$.
#
# The distribution of $\sigma^2 = 1/\beta$ is called the *inverse-gamma*. It is the same belief on
# another axis. A small step $d\sigma^2$ covers a step in $\beta$ of length $d\sigma^2 / \sigma^4$,
# and the two steps must hold the same probability. So to *change variables* in a density,
# substitute, and multiply by the size of the derivative, here $1/\sigma^4$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The variance $\sigma^2 = 1/\beta$ then has the **inverse-gamma distribution**:
#
# $$
# p(\sigma^2) = \frac{b^a}{\Gamma(a)}\, (\sigma^2)^{-a-1} e^{-b/\sigma^2}
# $$
#
# Multiplying the gamma by $\beta^{N/2} e^{-\beta E_D}$ adds $N/2$ to $a$ and $E_D$ to $b$. So the
# prior is worth $2a$ points whose squared errors add up to $2b$. Its guess at $\sigma$, the
# *typical noise*, is $\sqrt{b/a}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# The typical noise is the $\sigma$ that goes with the mean precision $a/b$. We check both means by
# sampling. NumPy and SciPy ask for a *scale*, which is one over the rate.

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(0)
a, b = 5, 2
draws = rng.gamma(a, 1 / b, 1_000_000)
print(f"mean of β:  {draws.mean():.2f}, and a / b = {a / b:.2f}")
print(f"mean of σ²: {(1 / draws).mean():.2f}, and b / (a - 1) = {b / (a - 1):.2f}")

# %% slideshow={"slide_type": "subslide"}
figures.gamma_priors(guess=200)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The normal-inverse-gamma prior
#
# Give $\beta$ a gamma prior, and measure the weights' prior covariance in units of the noise
# variance:
#
# $$
# p(\mathbf{w}, \beta) = \mathcal{N}(\mathbf{w} \mid \mathbf{m}_0, \beta^{-1}\mathbf{V}_0)\; \operatorname{Gam}(\beta \mid a_0, b_0)
# $$
#
# Lecture 05's isotropic prior is $\mathbf{m}_0 = \mathbf{0}$ and $\mathbf{V}_0 = g\mathbf{I}$, with
# $g = \beta/\alpha$.

# %% [markdown] slideshow={"slide_type": "notes"}
# The name comes from writing it in terms of $\sigma^2$; the algebra is tidier in $\beta$. Tying the
# weights to the noise makes $\beta$ a factor of the whole exponent, which is what will let us
# integrate. It is also an assumption: noisier data are expected to have larger weights.
#
# For Hubble we guess a noise of 200 km/s, and hold the guess as weakly as two points would:
# $a_0 = 1$ and $b_0 = 200^2$. Lecture 05 gave the intercept and the slope standard deviations of
# 200 and 1,000. Those are 1 and 5 times our guess, so $\mathbf{V}_0$ has 1 and 25 on its diagonal.

# %% slideshow={"slide_type": "skip"}
nebulae = blr.datasets.hubble()
x, t = nebulae["distance"], nebulae["velocity"]
Phi, N = blr.design_matrix(x, line), len(t)
m_0, V_0, a_0, b_0 = np.zeros(2), np.diag([1.0, 25.0]), 1, 200**2

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Updating the weights and the noise
#
# **Step 1. Multiply likelihood by prior,** keeping every factor in $\mathbf{w}$ or $\beta$:
#
# $$
# p(\mathbf{w}, \beta \mid \mathbf{t}) \propto \beta^{N/2}\, \beta^{M/2}\, \beta^{a_0 - 1}
# \exp\left(-\tfrac{\beta}{2} R(\mathbf{w}) - b_0\beta\right)
# $$
#
# $$
# R(\mathbf{w}) = \|\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2 +
# (\mathbf{w} - \mathbf{m}_0)^\top \mathbf{V}_0^{-1} (\mathbf{w} - \mathbf{m}_0)
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The three powers come from the likelihood of $N$ points, the Gaussian prior on $M$ weights, and
# the gamma. In lecture 05 we could drop the first two as constants; now they depend on an unknown.
# The function $R$ is the quadratic of that lecture with $\beta = 1$ and $\mathbf{V}_0$ for
# $\mathbf{S}_0$, so we already know its centre and its matrix.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Step 2. Complete the square,** as in lecture 05:
#
# $$
# R(\mathbf{w}) = Q + (\mathbf{w} - \mathbf{m}_N)^\top \mathbf{V}_N^{-1} (\mathbf{w} - \mathbf{m}_N)
# $$
#
# $$
# \mathbf{V}_N^{-1} = \mathbf{V}_0^{-1} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi}, \qquad
# \mathbf{m}_N = \mathbf{V}_N (\mathbf{V}_0^{-1}\mathbf{m}_0 + \boldsymbol{\Phi}^\top\mathbf{t})
# $$
#
# This time the leftover $Q$ matters. Putting $\mathbf{w} = \mathbf{m}_N$ shows that
# $Q = R(\mathbf{m}_N)$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Step 3. Sort the factors** into a Gaussian and a gamma:
#
# $$
# \beta^{M/2} e^{-\frac{\beta}{2} (\mathbf{w} - \mathbf{m}_N)^\top \mathbf{V}_N^{-1}
# (\mathbf{w} - \mathbf{m}_N)} \;\times\; \beta^{a_0 + N/2 - 1} e^{-(b_0 + Q/2)\beta}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The posterior has the prior's form:
#
# $$
# p(\mathbf{w}, \beta \mid \mathbf{t}) = \mathcal{N}(\mathbf{w} \mid \mathbf{m}_N, \beta^{-1}\mathbf{V}_N)\;
# \operatorname{Gam}(\beta \mid a_N, b_N)
# $$
#
# $$
# a_N = a_0 + N/2, \qquad b_N = b_0 + Q/2
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The Gaussian needs the factor $\beta^{M/2}$ in order to integrate to 1, which is why $M$ does not
# appear in $a_N$. The gamma keeps two tallies: $2a_N$ counts points, and $2b_N$ adds up squared
# errors. These include the distance that the weights had to move from $\mathbf{m}_0$, since under
# this prior a large move is itself a sign of large noise.

# %% slideshow={"slide_type": "skip"}
V_0_inv = np.linalg.inv(V_0)
V_N = np.linalg.inv(V_0_inv + Phi.T @ Phi)
m_N = V_N @ (V_0_inv @ m_0 + Phi.T @ t)
Q = np.sum((t - Phi @ m_N) ** 2) + (m_N - m_0) @ V_0_inv @ (m_N - m_0)
a_N, b_N = a_0 + N / 2, b_0 + Q / 2
print(f"slope {m_N[1]:.0f} km/s per Mpc, a_N = {a_N:.0f}, noise {np.sqrt(b_N / a_N):.0f} km/s")

# %% slideshow={"slide_type": "skip"}
prior = blr.NormalInverseGamma(m_0, V_0, a=a_0, b=b_0)
post = prior.update(Phi, t)
print(np.allclose(post.mean, m_N), np.allclose(post.V, V_N), np.allclose(post.b, b_N))

# %% slideshow={"slide_type": "subslide"}
figures.funnels(prior, Phi, t)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The Student-t predictive
#
# Given $\beta$, lecture 06 applies with $\mathbf{S}_N = \beta^{-1}\mathbf{V}_N$:
#
# $$
# p(t_* \mid \beta, \mathbf{t}) = \mathcal{N}(t_* \mid \mu, c/\beta)
# $$
#
# $$
# \mu = \mathbf{m}_N^\top\boldsymbol{\phi}_*, \qquad
# c = 1 + \boldsymbol{\phi}_*^\top \mathbf{V}_N \boldsymbol{\phi}_*
# $$
#
# Every $\beta$ predicts the same centre, with a different width.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Average over the posterior of $\beta$, keeping the factors that hold $\beta$ or $t_*$:
#
# $$
# p(t_* \mid \mathbf{t}) \propto \int_0^\infty \beta^{1/2} e^{-\beta (t_* - \mu)^2 / (2c)}\;
# \beta^{a_N - 1} e^{-b_N \beta}\, d\beta
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# This is the gamma integral, with shape $a_N + \tfrac12$:
#
# $$
# p(t_* \mid \mathbf{t}) \propto \left(b_N + \frac{(t_* - \mu)^2}{2c}\right)^{-(a_N + 1/2)}
# $$

# %% [markdown] slideshow={"slide_type": "subslide"}
# Take out the constant $b_N$. What remains is the **Student-t distribution**:
#
# $$
# p(t_* \mid \mathbf{t}) \propto \left(1 + \frac{(t_* - \mu)^2}{\nu s^2}\right)^{-(\nu + 1)/2}
# $$
#
# Its centre is $\mu$. Its *degrees of freedom* $\nu$ and its *scale* $s$ are given by
#
# $$
# \nu = 2a_N, \qquad s^2 = \frac{b_N}{a_N}
# \left(1 + \boldsymbol{\phi}_*^\top \mathbf{V}_N \boldsymbol{\phi}_*\right)
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# To check the last step, note that $\nu s^2 = 2 b_N c$. The factors that we dropped multiply to
# $\Gamma(\frac{\nu + 1}{2}) / \big(\Gamma(\frac{\nu}{2}) \sqrt{\pi\nu}\, s\big)$. "Student" was the
# pen name of W. S. Gosset, and the t in the name has nothing to do with our targets.
#
# Plugging in the mean precision $a_N/b_N$ would give a Gaussian with standard deviation $s$. The
# Student-t has the same centre and scale, but its tails fall as a power, because a far-off point
# can be explained by the noise being larger than we thought. Write $z = (t_* - \mu)/s$. As $\nu$
# grows, $(1 + z^2/\nu)^{-(\nu + 1)/2}$ tends to $e^{-z^2/2}$, and the Gaussian returns.

# %% slideshow={"slide_type": "subslide"}
figures.student()

# %% [markdown] slideshow={"slide_type": "subslide"}
# A 95% interval is $\mu \pm q\,s$, where the multiplier $q$ depends on $\nu$. For a nebula at 2.5
# Mpc:

# %% slideshow={"slide_type": "-"}
phi_star = np.array([1, 2.5])
mu, nu = m_N @ phi_star, 2 * a_N
s = np.sqrt(b_N / a_N * (1 + phi_star @ V_N @ phi_star))
q = stats.t.ppf(0.975, nu)  # leaves 2.5% in each tail
print(f"q = {q:.2f}: from {mu - q * s:.0f} to {mu + q * s:.0f} km/s")

# %% [markdown] slideshow={"slide_type": "notes"}
# The library agrees. So does acting the integral out, by drawing $\beta$, then $\mathbf{w}$ given
# $\beta$, then the noise.

# %% slideshow={"slide_type": "skip"}
print(np.allclose(post.predict([phi_star]).interval(0.95), [[mu - q * s], [mu + q * s]]))

w, beta = post.sample(400_000, rng)
t_star = w @ phi_star + rng.normal(0, beta**-0.5)
print(f"draws inside the interval: {np.mean(abs(t_star - mu) < q * s):.1%}")
print(f"s = {s:.0f}, sd of the draws {t_star.std():.0f}, formula {s * np.sqrt(nu / (nu - 2)):.0f}")

# %% [markdown] slideshow={"slide_type": "notes"}
# The scale is not the standard deviation. The variance is the average of $c/\beta$, which is
# $c\,b_N/(a_N - 1) = s^2\nu/(\nu - 2)$. For $\nu \le 2$ it is infinite, though the intervals are
# still finite.
#
# The same integral serves for anything that is Gaussian with variance proportional to $1/\beta$.
# Leave the 1 out of $c$ for the height of the curve, or take $c$ to be entry $(j, j)$ of
# $\mathbf{V}_N$ for the weight $w_j$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Watching the noise being learned
#
# **Predict.** With $\beta$ known, one more point could never widen the band. Can it now?
#
# We guess a noise of 50 km/s, and set $a_0 = 50$ to hold it firmly. Will 24 nebulae put us right?

# %% slideshow={"slide_type": "subslide"}
figures.learning_the_noise()

# %% [markdown] slideshow={"slide_type": "notes"}
# <details><summary>Answer</summary>
#
# It can. The targets now reach the width through $b_N$, so a surprising point raises our opinion of
# the noise. Step from 15 nebulae to 16, and the interval at 1 Mpc grows from ±440 to ±481 km/s.
#
# They will not. That prior is worth 100 points, and 24 real ones bring the typical noise only to
# 108 km/s, about half of what they show. With $a_0 = 1$ the same bad guess ends at 216 km/s. Keep
# $a_0$ small unless you have measured the noise.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Averaging over g
#
# We have integrated out $\beta$, but still chose the prior's width. With
# $\mathbf{V}_0 = g\mathbf{I}$, treat $g$ as one more unknown:
#
# $$
# p(g \mid \mathbf{t}) \propto p(\mathbf{t} \mid g)\, p(g)
# $$
#
# $$
# p(t_* \mid \mathbf{t}) = \int p(t_* \mid g, \mathbf{t})\, p(g \mid \mathbf{t})\, dg
# $$
#
# No formula does this integral, but one dimension is easy on a grid.

# %% [markdown] slideshow={"slide_type": "notes"}
# Averaging over $\beta$ and $g = \beta/\alpha$ is averaging over both precisions. We need the
# evidence $p(\mathbf{t} \mid g)$, which is the integral of likelihood times prior. So return to
# step 3, and restore the one dropped factor that depends on $g$: the prior's
# $|\mathbf{V}_0|^{-1/2} = g^{-M/2}$. Integrating the Gaussian part over $\mathbf{w}$ gives
# $|\mathbf{V}_N|^{1/2}$ times a constant, and the gamma integral over $\beta$ gives
# $\Gamma(a_N)\, b_N^{-a_N}$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Integrate step 3 over $\mathbf{w}$ and $\beta$, and keep what depends on $g$:
#
# $$
# p(\mathbf{t} \mid g) \propto
# \underbrace{g^{-M/2}\, |\mathbf{V}_N|^{1/2}}_{\text{Occam factor}}\;
# \underbrace{b_N^{-a_N}}_{\text{fit}}
# $$
#
# A larger $g$ lets the curve fit better, and pays for the freedom. The *Occam factor* is lecture
# 07's ratio of the posterior's volume to the prior's.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What fit does
#
# `blr.fit(X, t)` must choose its priors without knowing your units.
#
# **Columns:** centred, and scaled to length 1.
#
# **Intercept:** a flat prior, the same density everywhere.
#
# **Noise:** $p(\beta) \propto 1/\beta$, the limit $a_0 = b_0 = 0$.
#
# **Other weights:** $\mathbf{V}_0 = g\mathbf{I}$, with $p(g) = (1 + g)^{-2}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# `X` has a row for each point and a column for each input or basis function; `fit` adds the
# intercept itself. Centring and scaling remove each column's origin and unit, so that one $g$ can
# serve them all.
# (Had we scaled them to standard deviation 1, which is length $\sqrt{N}$, the same $g$ would be
# $N\beta/\alpha$.) The prior on the noise is *Jeffreys' prior*. It is flat in $\ln\beta$, giving
# every factor of ten the same weight, so it favours no unit for $t$. Neither it nor the flat prior
# can be normalised, and such priors are called *improper*. The posterior is nevertheless a true
# distribution, and their missing constants are the same for every $g$ and cancel.
#
# With centred columns, the intercept is the curve's height at the centre of the data. In this
# section $\mathbf{w}$ and $M$ leave it out, and $\bar{t}$ is the mean target.

# %% slideshow={"slide_type": "skip"}
X = x[:, None]
centre = X.mean(axis=0)
length = np.linalg.norm(X - centre, axis=0)
Z, u, M = (X - centre) / length, t - t.mean(), X.shape[1]

# %% [markdown] slideshow={"slide_type": "subslide"}
# Call the intercept $h$, the scaled columns $\mathbf{Z}$, and the centred targets
# $\mathbf{u} = \mathbf{t} - \bar{t}$. The entries of $\mathbf{u} - \mathbf{Z}\mathbf{w}$ sum to
# zero, so the misfit splits with no cross term:
#
# $$
# \|\mathbf{t} - h - \mathbf{Z}\mathbf{w}\|^2 = \|\mathbf{u} - \mathbf{Z}\mathbf{w}\|^2 + N(h - \bar{t})^2
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# So $h$ is Gaussian about $\bar{t}$ with variance $1/(N\beta)$. Integrating it out leaves a factor
# $\beta^{-1/2}$, which costs one degree of freedom:
#
# $$
# \nu = 2a_N = N - 1, \qquad 2b_N = Q
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# What remains is our update, with $\mathbf{Z}$ for $\boldsymbol{\Phi}$ and $\mathbf{u}$ for
# $\mathbf{t}$. We do it for each $g$ on a grid that is even in $\ln g$, since $g$ may be of any
# size.

# %% slideshow={"slide_type": "skip"}
g = np.exp(np.arange(-20, 30, 0.1))
V = np.array([np.linalg.inv(np.eye(M) / g_k + Z.T @ Z) for g_k in g])  # one matrix for each g
m = V @ (Z.T @ u)  # one row for each g
Q = ((u - m @ Z.T) ** 2).sum(axis=1) + (m**2).sum(axis=1) / g

# %% [markdown] slideshow={"slide_type": "notes"}
# Each grid point stands for a stretch of $g$ whose length is proportional to $g$: a change of
# variables again.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Weight each $g$ by its evidence and its prior. A grid in $\ln g$ adds a factor $g$.

# %% slideshow={"slide_type": "-"}
nu = N - 1
log_evidence = (np.linalg.slogdet(V)[1] - M * np.log(g) - nu * np.log(Q)) / 2
log_p = log_evidence + np.log(g / (1 + g) ** 2)
p = np.exp(log_p - log_p.max())
p /= p.sum()

slopes = m[:, 0] / length[0]  # back in km/s per Mpc
print(f"slope {p @ slopes:.1f}; from fit {blr.fit(x, t).w[1]:.1f}")

# %% slideshow={"slide_type": "subslide"}
figures.over_g(g, p, slopes)

# %% [markdown] slideshow={"slide_type": "notes"}
# Each $g$ predicts a Student-t. At a new input, scaled in the same way to $\mathbf{z}_*$, its
# centre is $\bar{t} + \mathbf{m}_N^\top\mathbf{z}_*$, and
# $c = 1 + 1/N + \mathbf{z}_*^\top\mathbf{V}_N\mathbf{z}_*$ has a term each for the noise, the
# intercept and the other weights. The prediction is the average of these distributions, and its
# interval ends where their averaged distribution function reaches 2.5% and 97.5%. We find those
# two points with `optimize.brentq`, which searches a range for a zero of a function.

# %% slideshow={"slide_type": "skip"}
z_star = (np.array([2.5]) - centre) / length
centres = t.mean() + m @ z_star
scales = np.sqrt(Q / nu * (1 + 1 / N + V @ z_star @ z_star))


def excess(t_star, level):
    return p @ stats.t.cdf(t_star, nu, centres, scales) - level


ends = [optimize.brentq(excess, -5000, 5000, args=(level,)) for level in (0.025, 0.975)]
print(f"{p @ centres:.0f} km/s, 95% from {ends[0]:.0f} to {ends[1]:.0f}")

# %% [markdown] slideshow={"slide_type": "notes"}
# That is all of the method. The library uses one matrix decomposition in place of 500 inverses,
# fits the grid to the data, and handles cases such as constant columns.

# %% slideshow={"slide_type": "subslide"}
model = blr.fit(x, t)
print(model)
print(np.allclose(np.ravel(model.predict([2.5]).interval()), ends, rtol=1e-4))


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Plugging in against integrating
#
# Repeat the opening simulation with `fit`, and with a **flat prior on every weight**. Each of the
# $M$ weights then costs a degree of freedom:
#
# $$
# \mu = \mathbf{w}_\text{ML}^\top\boldsymbol{\phi}_*, \qquad \nu = N - M
# $$
#
# $$
# s^2 = \frac{\text{RSS}}{N - M}
# \left(1 + \boldsymbol{\phi}_*^\top (\boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1} \boldsymbol{\phi}_*\right)
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# Here $M$ counts the intercept again, RSS is the residual sum of squares of lecture 04, and the
# noise has Jeffreys' prior. To get these formulas, go through the update with
# $\mathbf{V}_0^{-1} = \mathbf{0}$ and without the prior's factor
# $\beta^{M/2}$. The Gaussian in step 3 must then take its $\beta^{M/2}$ from the likelihood,
# leaving $2a_N = N - M$, and $Q$ is RSS. This is also the prediction
# interval of classical statistics.

# %% slideshow={"slide_type": "skip"}
def flat_prior(X, t):
    """The 95% interval for a new target at each of the inputs X."""
    Phi = blr.design_matrix(X, line)
    V_N, nu = np.linalg.inv(Phi.T @ Phi), len(Phi) - Phi.shape[1]
    mu = Phi @ V_N @ Phi.T @ t
    s = np.sqrt(np.sum((t - mu) ** 2) / nu * (1 + ((Phi @ V_N) * Phi).sum(axis=1)))
    q = special.stdtrit(nu, 0.975)  # as stats.t.ppf, but faster
    return mu - q * s, mu + q * s


methods = {
    "plug-in": lambda x, t: plug_in(x, t).interval(),
    "fit": lambda x, t: blr.fit(x, t).predict(x).interval(),
    "flat prior": flat_prior,
}


# %% slideshow={"slide_type": "skip"}
def score(method, N, sigma, count):
    """The coverage and the median half-width, over many surveys."""
    x, T = surveys(N, sigma, count)
    low, high = np.stack([method(x, t) for t in T], axis=1)
    return share_inside(low, high, x, sigma).mean(), np.median(high - low) / 2


counts = {4: 2000, 6: 1000, 12: 400, 24: 200, 48: 100}  # small surveys vary most
scores = {}
for name, method in methods.items():
    scores[name] = np.array([score(method, n, 230, count) for n, count in counts.items()])
    print(f"{name:11}", *(f"N={n}: {c:.0%} " for n, (c, _) in zip(counts, scores[name])))
print("half-widths at N=6:", *(f"{name} {rows[1, 1]:.0f} " for name, rows in scores.items()))

# %% slideshow={"slide_type": "subslide"}
figures.contest(list(counts), scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# Integrating removes the shortfall, at the cost of wider intervals. These methods also differ in
# their priors, but most of the shortfall comes from the noise: the flat prior's own interval, with
# 1.96 in place of $q$, would hold only 81% at $N = 4$, as we compute under the common mistakes.
# With $q$ it holds 95% at every size, to within the simulation's error, while `fit` holds more than
# it promises on the smallest surveys. A Bayesian interval is exact on average over skies drawn from
# its prior, as in lecture 06. Ours is one particular sky, so the prior can show.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The price of a default prior
#
# **It shrinks.** With one column, $\mathbf{Z}^\top\mathbf{Z} = 1$, so
#
# $$
# m_N = k\, w_\text{ML}, \qquad k = \frac{g}{1 + g}
# $$
#
# The prior $(1 + g)^{-2}$ makes every $k$ from 0 to 1 equally likely. Hubble's slope falls from 454
# to 409 km/s per Mpc.

# %% [markdown] slideshow={"slide_type": "notes"}
# The formula follows from $V_N = 1/(1/g + 1) = k$ and $w_\text{ML} = \mathbf{Z}^\top\mathbf{u}$.
# And $dk/dg = (1 + g)^{-2}$, so a flat density for $k$ is our prior for $g$. Every $k$ is below 1,
# so the average over $g$ always shrinks.

# %% slideshow={"slide_type": "skip"}
k, ml = g / (1 + g), blr.maximum_likelihood(Phi, t)
print(f"least squares {ml.w[1]:.0f} ± {ml.stderr[1]:.0f}, mean of k {p @ k:.2f}")
print(f"their product {ml.w[1] * (p @ k):.0f}")
print("the middle 95% of g:", g[np.searchsorted(np.cumsum(p), [0.025, 0.975])].round())

# %% [markdown] slideshow={"slide_type": "notes"}
# The loss is a tenth of the slope, or 0.6 of its standard error. If a weight is itself the quantity
# that you will report, give its interval, and prefer a prior that you can defend in physical units.
# Ours gave 449.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **It is over-wide on very small samples with a strong signal.** The part of the signal that
# shrinkage removes is counted as noise:
#
# $$
# Q = \text{RSS} + (1 - k)\, w_\text{ML}^2
# $$
#
# Small noise needs $k$ very near 1. The prior doubts that, and four points cannot overrule it.

# %% [markdown] slideshow={"slide_type": "notes"}
# To see this, note that shrinking adds $(1 - k)^2 w_\text{ML}^2$ to the squared residuals, and the
# prior's term is $k^2 w_\text{ML}^2 / g = k(1 - k)\, w_\text{ML}^2$. Keep the slope of our sky but
# divide its noise by ten, to 23 km/s.

# %% slideshow={"slide_type": "skip"}
for n in (4, 6, 12):
    (cover, width), (_, flat) = (score(methods[name], n, 23, 300) for name in ("fit", "flat prior"))
    print(f"N={n:2}: fit covers {cover:.1%} with ± {width:.0f} km/s; flat prior ± {flat:.0f}")
quiet = [(x_n, T[0], *flat_prior(x_n, T[0])) for x_n, T in (surveys(4, 23), surveys(12, 23))]

# %% slideshow={"slide_type": "subslide"}
figures.over_wide(quiet)

# %% [markdown] slideshow={"slide_type": "notes"}
# With four points the interval is six times as wide as it need be; by twelve, the excess is about a
# sixth. For a handful of precise measurements and one or two weights, use the flat prior or a
# `NormalInverseGamma` of your own.
#
# Why then is the flat prior not the default? It has no answer when $M \ge N$, and a poor one when
# $M$ is close to $N$. Give twelve nebulae nine more columns of pure noise, so that $\nu = 1$, and
# it is the shrinking prior that gives the useful interval.

# %% slideshow={"slide_type": "skip"}
x_12, T_12 = surveys(12, 230, 200)
X_junk = np.column_stack([x_12, np.random.default_rng(1).normal(size=(12, 9))])
for name in ("fit", "flat prior"):
    low, high = np.stack([methods[name](X_junk, t_12) for t_12 in T_12], axis=1)
    cover = share_inside(low, high, x_12, 230).mean()
    print(f"{name:11} covers {cover:.0%} with ± {np.median(high - low) / 2:.0f} km/s")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The answer
#
# Wide enough to average over every noise level that the points allow. With six nebulae, plugging in
# gives about ±465 km/s and holds 88%; holding 95% takes about ±680.

# %% [markdown] slideshow={"slide_type": "subslide"}
# With Hubble's 24 the gap is small. At 2.5 Mpc:

# %% slideshow={"slide_type": "-"}
best = blr.maximize_evidence(Phi, t)
answers = {
    "plug-in": blr.predictive(best.posterior, [phi_star], beta=best.beta),
    "our prior": post.predict([phi_star]),
    "fit": model.predict([2.5]),
}
for name, pred in answers.items():
    print(f"{name:10} 95% between", np.ravel(pred.interval()).round())

# %% [markdown] slideshow={"slide_type": "notes"}
# All three assume a straight line with Gaussian noise of one size. The Student-t's tails express
# doubt about that size, and are no protection against outliers: one wild point still drags
# $\mathbf{m}_N$. [Lecture 10](10_model_checking.ipynb) tests those assumptions.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Common mistakes
#
# **Using 1.96 with an estimated noise.** That is plugging in again. With few degrees of freedom it
# holds much less than 95%.

# %% slideshow={"slide_type": "-"}
for nu in (2, 4, 10, 30):
    print(f"ν = {nu:2}: ±1.96 s holds {2 * stats.t.cdf(1.96, nu) - 1:.0%}")

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Taking the scale for the standard deviation.** The multiplier $q$ goes with $s$. Used with
# `pred.std`, it counts the tails twice; call `pred.interval`.
#
# **Taking $\mathbf{V}_N$ for the covariance.** It is in units of the noise variance, and knows
# nothing of the scatter until multiplied by that.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Losing a half.** Each point adds $\tfrac12$ to $a$, and $\nu$ is $2a_N$. Only half of $Q$ goes
# into $b_N$, and $Q$ includes the prior's term.
#
# **Giving a rate where a scale is wanted.** `rng.gamma(a, b)` has mean $ab$. Ours is
# `rng.gamma(a, 1 / b)`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# A normal-inverse-gamma prior learns the weights and the noise together. Its prediction is a
# Student-t:
#
# $$
# \mu = \mathbf{m}_N^\top\boldsymbol{\phi}_*, \qquad \nu = 2a_N, \qquad
# s^2 = \frac{b_N}{a_N} \left(1 + \boldsymbol{\phi}_*^\top \mathbf{V}_N \boldsymbol{\phi}_*\right)
# $$
#
# Plugging in ignores doubt about the noise, and covers too little on small samples.

# %% [markdown] slideshow={"slide_type": "subslide"}
# `blr.fit` standardises the columns, integrates over the intercept and the noise by formula, and
# over $g$ on a grid.
#
# It has nothing to set, but it still has a prior. That prior shrinks the weights, and is slow to
# believe that a few points are very precise.

# %% [markdown] slideshow={"slide_type": "notes"}
# Small samples have made us careful about priors. Very large ones raise other problems: time,
# memory and rounding error.
#
# **Practise:** [the exercises for this lecture](../exercises/08_unknown_noise.ipynb).
#
# **Next:** [09 · Big data](09_big_data.ipynb).
