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
# # 05 · The posterior
#
# **Which lines are still plausible after two points?**
#
# *About 160 minutes with a pencil, in two sittings or three.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Objectives
#
# - Read a multivariate Gaussian, and draw samples from it.
# - See a prior over weights as a family of curves.
# - Derive the posterior by completing the square.
# - Recognise ridge regression as the posterior's peak.
# - Update one point at a time, from a prior of your own choosing.

# %% [markdown] slideshow={"slide_type": "notes"}
# You need Bayes' rule for densities and covariance from [lecture 02](02_bayes_rule.ipynb), and the
# design matrix and its likelihood from [lecture 04](04_design_matrix.ipynb). Throughout, the noise
# precision $\beta$ is taken as known.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import blrlib as blr
from blrcourse.figures import posterior as figures

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Before we start
#
# **Recall.** By Bayes' rule, the posterior is proportional to what?
#
# <details><summary>(a) The prior plus the likelihood</summary>
#
# **No.** A value that the data rule out would then stay plausible.
# [Bayes' rule](02_bayes_rule.ipynb#The-rules-for-densities) multiplies.
#
# </details>
# <details><summary>(b) The prior times the likelihood</summary>
#
# **Right.** [Bayes' rule](02_bayes_rule.ipynb#The-rules-for-densities) multiplies them, then
# divides by the number that makes the total probability 1.
#
# </details>
# <details><summary>(c) The likelihood over the prior</summary>
#
# **No.** That would favour the values that we believed least.
# [Bayes' rule](02_bayes_rule.ipynb#The-rules-for-densities) divides only by the evidence.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Recall.** Two quantities have a negative covariance. One turns out to be above its mean. What do
# you expect of the other?
#
# <details><summary>(a) It tends to be below its mean</summary>
#
# **Right.** A [covariance](02_bayes_rule.ipynb#Covariance) averages the product of the two
# deviations, which is negative when their signs differ.
#
# </details>
# <details><summary>(b) It tends to be less than zero</summary>
#
# **No.** A [covariance](02_bayes_rule.ipynb#Covariance) concerns deviations from the means. Both
# quantities could be positive all the time.
#
# </details>
# <details><summary>(c) It tends to be above its mean</summary>
#
# **No.** Deviations of the same sign have a positive product, and would make the
# [covariance](02_bayes_rule.ipynb#Covariance) positive.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Recall.** A line with an intercept is fitted to 20 points. What is the shape of
# $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$?
#
# <details><summary>(a) $20 \times 20$</summary>
#
# **No.** That is the shape of $\boldsymbol{\Phi}\boldsymbol{\Phi}^\top$. The
# [normal equations](04_design_matrix.ipynb#The-normal-equations) have one row for each weight.
#
# </details>
# <details><summary>(b) $20 \times 2$</summary>
#
# **No.** That is the shape of the [design matrix](04_design_matrix.ipynb#The-design-matrix)
# $\boldsymbol{\Phi}$ itself.
#
# </details>
# <details><summary>(c) $2 \times 2$</summary>
#
# **Right.** The [design matrix](04_design_matrix.ipynb#The-design-matrix) is $20 \times 2$, and the
# product sums over its 20 rows.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Weight space and data space
#
# We measure $t = -0.3$ at $x = 0.2$, and $t = 0.2$ at $x = 0.6$. The noise has standard deviation
# 0.2, so its [precision](../companion/glossary.ipynb#Precision) is $\beta = 25$. The model is a line:
#
# $$
# t = w_0 + w_1 x + \text{noise}
# $$
#
# Least squares joins the dots, and reports a slope of 1.25.

# %% slideshow={"slide_type": "skip"}
x, t = np.array([0.2, 0.6]), np.array([-0.3, 0.2])
beta = 25
line = blr.polynomial(1)
Phi = blr.design_matrix(x, line)
print("w_ML =", blr.maximum_likelihood(Phi, t).w.round(2))

# %% [markdown] slideshow={"slide_type": "notes"}
# But noisy points do not lie on the true line, so other lines could have produced them too. To keep
# track of them all, draw each as a single point $\mathbf{w} = (w_0, w_1)$ in a plane called *weight
# space*. The familiar plane of $x$ and $t$ is *data space*.

# %% slideshow={"slide_type": "subslide"}
figures.two_spaces(x, t, beta)

# %% [markdown] slideshow={"slide_type": "notes"}
# To say how plausible every line is, we need a probability density over weight space. It must be
# able to express that weights go together: from C to A, the slope rises as the intercept falls.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** You move a point in weight space so that $w_1$ grows and $w_0$ stays the same. What
# does its line do?
#
# <details><summary>(a) It rises by the same amount everywhere</summary>
#
# **No.** That is what raising the intercept $w_0$ does. Here the slope changes.
#
# </details>
# <details><summary>(b) It turns about its height at $x = 0$</summary>
#
# **Right.** The slope grows, while the height at $x = 0$, which is $w_0$, stays fixed.
#
# </details>
# <details><summary>(c) It turns about the middle of the data</summary>
#
# **No.** For that, the intercept would have to fall as the slope rose. Here it is fixed.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two weights that go together
#
# Take independent $z_0$ and $z_1$, each with mean 0 and variance 1, and let both weights share $z_0$:
#
# $$
# w_0 = 2z_0, \qquad w_1 = z_0 + z_1
# $$
#
# Their variances are $2^2 = 4$ and $1 + 1 = 2$. Their
# [covariance](../companion/glossary.ipynb#Covariance) is
#
# $$
# \mathbb{E}[w_0 w_1] = 2\,\mathbb{E}[z_0^2] + 2\,\mathbb{E}[z_0 z_1] = 2 + 0 = 2
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# So mixing independent numbers makes correlated ones. Put the mixing coefficients in a matrix
# $\mathbf{L}$, with a row for each weight, and multiply it by its own transpose:
#
# $$
# \mathbf{L}\mathbf{L}^\top = \begin{pmatrix} 2 & 0 \\ 1 & 1 \end{pmatrix}
# \begin{pmatrix} 2 & 1 \\ 0 & 1 \end{pmatrix} = \begin{pmatrix} 4 & 2 \\ 2 & 2 \end{pmatrix}.
# $$
#
# The two variances have appeared on the diagonal, and the covariance off it. We now show that this
# happens for any number of weights.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The multivariate Gaussian
#
# Start from $M$ independent standard [Gaussians](../companion/glossary.ipynb#Gaussian), each with
# mean 0 and variance 1, in a vector $\mathbf{z}$. Their densities multiply:
#
# $$
# p(\mathbf{z}) = \prod_j \frac{e^{-z_j^2/2}}{\sqrt{2\pi}}
# = (2\pi)^{-M/2} \exp\left(-\tfrac12 \mathbf{z}^\top \mathbf{z}\right)
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Mix them with an invertible matrix $\mathbf{L}$, and shift them by a vector $\mathbf{m}$:
#
# $$
# \mathbf{w} = \mathbf{m} + \mathbf{L}\mathbf{z}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The *mean* of $\mathbf{w}$ is $\mathbf{m}$, since $\mathbf{z}$ averages to zero. Its *covariance
# matrix* $\mathbf{S}$ is the table whose entry $S_{jk}$ is the covariance of $w_j$ and $w_k$, so
# that the variances lie on its diagonal. A column times a row is the table of all products of their
# entries, so $\mathbf{S}$ is the expectation of the column
# $\mathbf{w} - \mathbf{m} = \mathbf{L}\mathbf{z}$ times its own
# [transpose](A_maths_primer.ipynb#Transposes-and-products). The entries of $\mathbf{z}$ have
# variance 1 and covariance 0, so $\mathbb{E}[\mathbf{z}\mathbf{z}^\top]$ is the identity matrix
# $\mathbf{I}$. By linearity of expectation,
#
# $$
# \mathbf{S} = \mathbb{E}[(\mathbf{w} - \mathbf{m})(\mathbf{w} - \mathbf{m})^\top]
# = \mathbf{L}\, \mathbb{E}[\mathbf{z}\mathbf{z}^\top]\, \mathbf{L}^\top = \mathbf{L}\mathbf{L}^\top.
# $$
#
# Read backwards, this is a recipe for sampling. Any symmetric,
# [positive definite](A_maths_primer.ipynb#Positive-definite-matrices) $\mathbf{S}$ can be written
# as $\mathbf{L}\mathbf{L}^\top$ with a lower-triangular $\mathbf{L}$. This
# [*Cholesky factor*](../companion/glossary.ipynb#Cholesky-factor) plays the part of a standard
# deviation. Below, each draw is a row, so $\mathbf{L}\mathbf{z}$ becomes `z @ L.T`. The draws have
# the mean and covariance that we asked for.

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(0)
m, S = np.array([1.0, -2.0]), np.array([[4.0, 2.4], [2.4, 2.0]])
L = np.linalg.cholesky(S)
z = rng.standard_normal((100_000, 2))
draws = m + z @ L.T
print(draws.mean(axis=0).round(1), np.cov(draws.T).round(1), sep="\n")

# %% slideshow={"slide_type": "subslide"}
figures.stretched_cloud(z, L, m)

# %% [markdown] slideshow={"slide_type": "notes"}
# For the density of $\mathbf{w}$, put $\mathbf{z} = \mathbf{L}^{-1}(\mathbf{w} - \mathbf{m})$ into
# $p(\mathbf{z})$. The [inverse](A_maths_primer.ipynb#Inverse) of a product reverses its order, so
# $\mathbf{S}^{-1} = (\mathbf{L}^{-1})^\top \mathbf{L}^{-1}$, and the squared length
# $\mathbf{z}^\top\mathbf{z}$ becomes
# $(\mathbf{w} - \mathbf{m})^\top \mathbf{S}^{-1} (\mathbf{w} - \mathbf{m})$. Stretching also
# spreads the same probability over a volume $|\mathbf{S}|^{1/2}$ times as large, where
# $|\mathbf{S}| = |\mathbf{L}|^2$ is the [determinant](A_maths_primer.ipynb#Determinant), so we
# divide by that.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The Gaussian with mean $\mathbf{m}$ and covariance $\mathbf{S}$ has the density
#
# $$
# \mathcal{N}(\mathbf{w} \mid \mathbf{m}, \mathbf{S}) =
# \frac{\exp\left(-\tfrac12 (\mathbf{w} - \mathbf{m})^\top \mathbf{S}^{-1}
# (\mathbf{w} - \mathbf{m})\right)}{(2\pi)^{M/2}\, |\mathbf{S}|^{1/2}}
# $$
#
# Its logarithm is a quadratic in $\mathbf{w}$, and its contours are ellipses. The inverse
# $\mathbf{S}^{-1}$ is called the *precision matrix*.

# %% [markdown] slideshow={"slide_type": "notes"}
# With $M = 1$ this is the Gaussian of lecture 01. The ellipses tilt upwards when the *correlation*
# $S_{01} / \sqrt{S_{00} S_{11}}$, which lies between −1 and 1, is positive. In the library the
# distribution is a `blr.Gaussian`, which can also `sample`.

# %% slideshow={"slide_type": "skip"}
w = np.array([2.0, -1.0])
S_inv = np.linalg.inv(S)
density = np.exp(-(w - m) @ S_inv @ (w - m) / 2) / (2 * np.pi * np.sqrt(np.linalg.det(S)))
print(np.allclose(np.log(density), blr.Gaussian(m, S).logpdf(w)))

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A Gaussian has $S_{00} = 9$, $S_{11} = 4$ and $S_{01} = -3$. What is the correlation
# of $w_0$ and $w_1$?
#
# <details><summary>(a) $-3$</summary>
#
# **No.** That is the covariance. A correlation is rescaled to lie between −1 and 1.
#
# </details>
# <details><summary>(b) $-1/12$</summary>
#
# **No.** That divides by the variances. Divide by the standard deviations, which are their roots.
#
# </details>
# <details><summary>(c) $1/2$</summary>
#
# **No.** A correlation keeps the sign of the covariance. These ellipses tilt downwards.
#
# </details>
# <details><summary>(d) $-1/2$</summary>
#
# **Right.** The standard deviations are 3 and 2, so the correlation is $-3 / (3 \cdot 2)$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "subslide"}
# **A linear map of a Gaussian is Gaussian.** For a fixed matrix $\mathbf{A}$ and vector
# $\mathbf{b}$,
#
# $$
# \mathbf{u} = \mathbf{A}\mathbf{w} + \mathbf{b} \quad \text{has density} \quad
# \mathcal{N}(\mathbf{u} \mid \mathbf{A}\mathbf{m} + \mathbf{b},\,
# \mathbf{A}\mathbf{S}\mathbf{A}^\top)
# $$
#
# In particular, one weight $w_j$ alone is Gaussian, with mean $m_j$ and variance $S_{jj}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# The reason is that
# $\mathbf{u} = (\mathbf{A}\mathbf{m} + \mathbf{b}) + (\mathbf{A}\mathbf{L})\mathbf{z}$ is again a
# mixed and shifted $\mathbf{z}$, with covariance
# $\mathbf{A}\mathbf{L}(\mathbf{A}\mathbf{L})^\top = \mathbf{A}\mathbf{S}\mathbf{A}^\top$. A single
# row with a 1 in place $j$ and zeros elsewhere picks out $w_j$.
#
# *This can wait for a second reading.* Our density assumed a square mixing matrix, and a single row
# is not square. The result holds all the same.
#
# <details><summary>What if the matrix is not square?</summary>
#
# Let $\mathbf{A}$ have $K < M$ independent rows. The density of $\mathbf{z}$ depends only on its
# length, so its coordinates along *any* perpendicular axes are independent standard Gaussians.
# Choose axes whose first $K$ span the rows of $\mathbf{A}\mathbf{L}$, and let $\mathbf{z}'$ hold
# those $K$ coordinates. The other axes are perpendicular to every row and contribute nothing, so
# $\mathbf{A}\mathbf{L}\mathbf{z} = \mathbf{C}\mathbf{z}'$ for an invertible $K \times K$ matrix
# $\mathbf{C}$. That is the square case again. If the rows are dependent, some entries of
# $\mathbf{u}$ are fixed by the others. It then has no density, but is still called Gaussian, with
# the same formulas for its mean and covariance.
#
# </details>
#
# The row $(1, 2)$, for example, gives the height of the line at $x = 2$:

# %% slideshow={"slide_type": "skip"}
phi_at_2 = np.array([1, 2])
heights = draws @ phi_at_2
print(f"formula: mean {phi_at_2 @ m:.1f}, variance {phi_at_2 @ S @ phi_at_2:.1f}")
print(f"draws:   mean {heights.mean():.1f}, variance {heights.var():.1f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The prior as a family of curves
#
# Before seeing data, suppose that the weights are independent and not far from zero:
#
# $$
# p(\mathbf{w} \mid \alpha) = \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1}\mathbf{I})
# $$
#
# Here $\alpha$ is the **prior precision**: each weight has variance $1/\alpha$. A large $\alpha$ is
# a firm belief that the weights are small.

# %% [markdown] slideshow={"slide_type": "notes"}
# This [prior](../companion/glossary.ipynb#Prior) is called *isotropic*, because it is the same in
# every direction of weight space. We take $\alpha = 2$, a standard deviation of 0.71, so each
# weight lies within ±1.4 with probability 95%. The way to find out whether you believe a prior is
# to draw weights from it and look at their curves. That works equally well when there are too many
# weights to plot, as in the second figure, whose basis is a constant and nine Gaussian bumps.

# %% slideshow={"slide_type": "skip"}
alpha = 2
prior = blr.Gaussian(np.zeros(2), np.eye(2) / alpha)

# %% slideshow={"slide_type": "subslide"}
figures.prior_lines(prior)

# %% slideshow={"slide_type": "subslide"}
figures.prior_curves()

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** You raise $\alpha$ from 2 to 200. What happens to the curves that the prior draws?
#
# <details><summary>(a) They become a tenth as tall</summary>
#
# **Right.** Each weight's variance falls 100 times, so its standard deviation falls 10 times.
#
# </details>
# <details><summary>(b) They become a hundredth as tall</summary>
#
# **No.** The variance falls 100 times, but heights follow the standard deviation, its root.
#
# </details>
# <details><summary>(c) They become ten times as tall</summary>
#
# **No.** $\alpha$ is a precision and not a variance. Raising it holds the weights closer to zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# **A good place to stop.** You can now read a Gaussian over several weights, draw from it, and see
# it as a family of curves. Next comes the main derivation of the course, which multiplies such a
# prior by the likelihood.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Prior times likelihood
#
# Bayes' rule gives the [posterior](../companion/glossary.ipynb#Posterior), up to a factor that is
# the same for every $\mathbf{w}$:
#
# $$
# p(\mathbf{w} \mid \mathbf{t}, \alpha, \beta) \propto
# p(\mathbf{t} \mid \mathbf{w}, \beta)\; p(\mathbf{w} \mid \alpha)
# $$
#
# With two weights, we can simply multiply on a grid.

# %% [markdown] slideshow={"slide_type": "notes"}
# As in lecture 04, $\mathbf{t}$ holds the $N$ targets and $\boldsymbol{\Phi}$ is the $N \times M$
# design matrix. The inputs are known, so we leave them out of the conditions, and from here on we
# leave out $\alpha$ and $\beta$ too. Below, `W` holds 301 × 301 candidate lines. Each is scored by
# the prior and by its residuals, and the products are scaled to sum to 1.

# %% slideshow={"slide_type": "skip"}
axis = np.linspace(-3, 3, 301)
W = np.stack(np.meshgrid(axis, axis), axis=-1)  # shape (301, 301, 2)
grid_prior = np.exp(-alpha / 2 * (W**2).sum(axis=-1))
grid_likelihood = np.exp(-beta / 2 * ((t - W @ Phi.T) ** 2).sum(axis=-1))
grid_posterior = grid_prior * grid_likelihood
grid_posterior /= grid_posterior.sum()

# %% slideshow={"slide_type": "subslide"}
figures.grid_product(W, grid_prior, grid_likelihood, grid_posterior)

# %% [markdown] slideshow={"slide_type": "notes"}
# With ten weights the same grid would have $301^{10}$ points, about $6 \times 10^{24}$. We need a
# formula, and the elliptical contours suggest which one. Logarithms turn the product into a sum.
# In what follows, "const" stands for anything that does not involve $\mathbf{w}$, and may change
# from line to line.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The log-likelihood is $-\beta E_D + \text{const}$, and the log prior is
# $-\alpha E_W + \text{const}$, where
#
# $$
# E_D(\mathbf{w}) = \tfrac12 \|\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2, \qquad
# E_W(\mathbf{w}) = \tfrac12 \mathbf{w}^\top \mathbf{w}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Add them. Both signs are negative, since misfit and large weights each make a curve *less*
# plausible:
#
# $$
# \ln p(\mathbf{w} \mid \mathbf{t}) =
# -\beta E_D(\mathbf{w}) - \alpha E_W(\mathbf{w}) + \text{const}
# $$

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Completing the square
#
# Try one weight by pencil: $y = wx$, with $\alpha = 4$, $\beta = 2$ and one point, $t = 9$ at
# $x = 2$.
#
# $$
# \begin{aligned}
# \ln p(w \mid t) &= -\tfrac22 (9 - 2w)^2 - \tfrac42 w^2 + \text{const} \\
# &= -6w^2 + 36w + \text{const} \\
# &= -\tfrac12 \cdot 12\,(w - 3)^2 + \text{const}
# \end{aligned}
# $$
#
# This is a Gaussian with precision 12 and mean 3.

# %% [markdown] slideshow={"slide_type": "notes"}
# The last step is called *completing the square*. Take out the factor $-6$, which leaves
# $w^2 - 6w$, and write that as $(w - 3)^2 - 9$. The leftover has no $w$ in it, so it joins the
# constant. The constant never needs working out: a density must integrate to 1, so two densities
# with the same shape are the same density. Least squares would have said $w = 9/2$, and the prior
# has pulled that down to 3.

# %% [markdown] slideshow={"slide_type": "subslide"}
# There is a quicker way. Multiply out the exponent of any Gaussian, with mean $m$ and variance $S$:
#
# $$
# -\tfrac12 S^{-1} (w - m)^2 = -\tfrac12 S^{-1} w^2 + S^{-1} m\, w + \text{const}
# $$
#
# The coefficient of $-\tfrac12 w^2$ is the **precision**. The coefficient of $w$ is the **precision
# times the mean**.
#
# So $-6w^2 + 36w$ has precision 12 and mean $36/12 = 3$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A log density is $-2w^2 + 20w + \text{const}$. Which Gaussian is it?
#
# <details><summary>(a) Precision 2, mean 10</summary>
#
# **No.** The precision is the coefficient of $-\tfrac12 w^2$, and $-2w^2 = -\tfrac12 \cdot 4w^2$.
#
# </details>
# <details><summary>(b) Precision 4, mean 20</summary>
#
# **No.** The coefficient of $w$ is the precision times the mean, so it must still be divided by 4.
#
# </details>
# <details><summary>(c) Precision 4, mean 5</summary>
#
# **Right.** $-2w^2$ is $-\tfrac12 \cdot 4w^2$, so the precision is 4 and the mean is $20/4$.
#
# </details>
# <details><summary>(d) Variance 4, mean 80</summary>
#
# **No.** A larger coefficient of $-\tfrac12 w^2$ makes a narrower peak. It is the precision, not
# the variance.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# Now we do the same with $M$ weights. We need only two facts about
# [transposes](A_maths_primer.ipynb#Transposes-and-products): that
# $(\boldsymbol{\Phi}\mathbf{w})^\top = \mathbf{w}^\top\boldsymbol{\Phi}^\top$, and that a single
# number equals its own transpose.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Step 1. Multiply out the misfit.**
#
# $$
# \begin{aligned}
# 2E_D &= (\mathbf{t} - \boldsymbol{\Phi}\mathbf{w})^\top
# (\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}) \\
# &= \mathbf{t}^\top\mathbf{t} - \mathbf{t}^\top\boldsymbol{\Phi}\mathbf{w} -
# \mathbf{w}^\top\boldsymbol{\Phi}^\top\mathbf{t} +
# \mathbf{w}^\top\boldsymbol{\Phi}^\top\boldsymbol{\Phi}\mathbf{w}
# \end{aligned}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The two middle terms are single numbers, each the transpose of the other, so they are equal:
#
# $$
# 2E_D = \mathbf{t}^\top\mathbf{t} - 2\,\mathbf{w}^\top\boldsymbol{\Phi}^\top\mathbf{t} +
# \mathbf{w}^\top\boldsymbol{\Phi}^\top\boldsymbol{\Phi}\mathbf{w}
# $$

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Step 2. Collect powers of the weights.** In $-\beta E_D - \alpha E_W$, the term
# $\mathbf{t}^\top\mathbf{t}$ joins the constant:
#
# $$
# \begin{aligned}
# \ln p(\mathbf{w} \mid \mathbf{t}) = {} &
# -\tfrac{\alpha}{2} \mathbf{w}^\top\mathbf{w} -
# \tfrac{\beta}{2} \mathbf{w}^\top\boldsymbol{\Phi}^\top\boldsymbol{\Phi}\mathbf{w} \\
# & + \beta\,\mathbf{w}^\top\boldsymbol{\Phi}^\top\mathbf{t} + \text{const}
# \end{aligned}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Since $\mathbf{w}^\top\mathbf{w} = \mathbf{w}^\top\mathbf{I}\mathbf{w}$, the quadratic terms
# merge, giving
#
# $$
# -\tfrac12 \mathbf{w}^\top (\alpha\mathbf{I} + \beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi})\,
# \mathbf{w} + \mathbf{w}^\top (\beta\boldsymbol{\Phi}^\top\mathbf{t}) + \text{const}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The first bracket is a matrix and the second a vector. They stand where 12 and 36 stood in the
# pencil example: there, $\alpha + \beta x^2 = 4 + 2 \cdot 4$ and $\beta x t = 2 \cdot 2 \cdot 9$.
# We want to match this to a Gaussian, whose mean and covariance we call $\mathbf{m}_N$ and
# $\mathbf{S}_N$ because they depend on $N$ points. To find them, expand that Gaussian's exponent
# and compare.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Step 3. Expand the square that we want.** $\mathbf{S}_N^{-1}$ is symmetric, so again the cross
# terms are equal:
#
# $$
# \begin{aligned}
# &-\tfrac12 (\mathbf{w} - \mathbf{m}_N)^\top \mathbf{S}_N^{-1} (\mathbf{w} - \mathbf{m}_N) \\
# &\quad = -\tfrac12 \mathbf{w}^\top\mathbf{S}_N^{-1}\mathbf{w} +
# \mathbf{w}^\top\mathbf{S}_N^{-1}\mathbf{m}_N -
# \tfrac12 \mathbf{m}_N^\top\mathbf{S}_N^{-1}\mathbf{m}_N
# \end{aligned}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The last term is constant. The other two match step 2, for every $\mathbf{w}$, if
#
# $$
# \mathbf{S}_N^{-1} = \alpha\mathbf{I} + \beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi}, \qquad
# \mathbf{S}_N^{-1}\mathbf{m}_N = \beta\boldsymbol{\Phi}^\top\mathbf{t}
# $$

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Step 4. Recognise the Gaussian.** With those choices, $\ln p(\mathbf{w} \mid \mathbf{t})$ is
#
# $$
# -\tfrac12 (\mathbf{w} - \mathbf{m}_N)^\top \mathbf{S}_N^{-1} (\mathbf{w} - \mathbf{m}_N) +
# \text{const}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# This is a Gaussian, provided that our matrix is
# [positive definite](../companion/glossary.ipynb#Positive-definite), which also makes it
# invertible. It is, since for any $\mathbf{v} \neq \mathbf{0}$
#
# $$
# \mathbf{v}^\top (\alpha\mathbf{I} + \beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi})\, \mathbf{v} =
# \alpha\|\mathbf{v}\|^2 + \beta\|\boldsymbol{\Phi}\mathbf{v}\|^2 > 0
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# That last line holds whatever the data are. Least squares fails when there are fewer points than
# weights, but the posterior exists for any number of points, even none. It remains only to get
# $\mathbf{m}_N$ by itself, by multiplying the second equation of step 3 on the left by
# $\mathbf{S}_N$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The posterior mean and covariance
#
# $$
# p(\mathbf{w} \mid \mathbf{t}) = \mathcal{N}(\mathbf{w} \mid \mathbf{m}_N, \mathbf{S}_N)
# $$
#
# $$
# \mathbf{S}_N^{-1} = \alpha\mathbf{I} + \beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi}, \qquad
# \mathbf{m}_N = \beta\,\mathbf{S}_N\boldsymbol{\Phi}^\top\mathbf{t}
# $$
#
# **Precisions add:** the posterior's is the prior's plus the data's.

# %% [markdown] slideshow={"slide_type": "notes"}
# A Gaussian went in and a Gaussian came out, so this prior is
# [*conjugate*](../companion/glossary.ipynb#Conjugate-prior) to the likelihood, as the beta prior
# was for the coin in [lecture 03](03_maximum_likelihood.ipynb). Our opening example is small enough
# to do on paper. Its design matrix has the rows $(1, 0.2)$ and $(1, 0.6)$, and
# $\mathbf{t} = (-0.3, 0.2)^\top$, so
#
# $$
# \boldsymbol{\Phi}^\top\boldsymbol{\Phi} = \begin{pmatrix} 2 & 0.8 \\ 0.8 & 0.4 \end{pmatrix}, \qquad
# \boldsymbol{\Phi}^\top\mathbf{t} = \begin{pmatrix} -0.1 \\ 0.06 \end{pmatrix}.
# $$
#
# With $\alpha = 2$ and $\beta = 25$, the precision is
#
# $$
# \mathbf{S}_N^{-1} = \begin{pmatrix} 2 & 0 \\ 0 & 2 \end{pmatrix} +
# 25 \begin{pmatrix} 2 & 0.8 \\ 0.8 & 0.4 \end{pmatrix}
# = \begin{pmatrix} 52 & 20 \\ 20 & 12 \end{pmatrix}.
# $$
#
# To [invert it](A_maths_primer.ipynb#Inverse), swap the diagonal entries, change the sign of the
# other two, and divide by the determinant, $52 \cdot 12 - 20^2 = 224$. Then multiply by
# $\beta\boldsymbol{\Phi}^\top\mathbf{t} = (-2.5, 1.5)^\top$:
#
# $$
# \mathbf{m}_N = \frac{1}{224} \begin{pmatrix} 12 & -20 \\ -20 & 52 \end{pmatrix}
# \begin{pmatrix} -2.5 \\ 1.5 \end{pmatrix} = \frac{1}{224} \begin{pmatrix} -60 \\ 128 \end{pmatrix}.
# $$

# %% slideshow={"slide_type": "subslide"}
S_N_inv = alpha * np.eye(2) + beta * Phi.T @ Phi
S_N = np.linalg.inv(S_N_inv)
m_N = beta * S_N @ Phi.T @ t
print("mean:", m_N.round(2), " sd:", np.sqrt(np.diag(S_N)).round(2))

# %% slideshow={"slide_type": "fragment"}
post = blr.posterior(Phi, t, alpha=alpha, beta=beta)
print(np.allclose(post.mean, m_N), np.allclose(post.cov, S_N))

# %% [markdown] slideshow={"slide_type": "notes"}
# The grid knew nothing of this algebra, so it makes an independent check. Its mean and covariance
# agree with the formulas:

# %% slideshow={"slide_type": "skip"}
candidates, chances = W.reshape(-1, 2), grid_posterior.ravel()
grid_mean = chances @ candidates
grid_cov = np.cov(candidates.T, aweights=chances, bias=True)
print(np.allclose(grid_mean, m_N, atol=1e-4), np.allclose(grid_cov, S_N, atol=1e-4))

# %% [markdown] slideshow={"slide_type": "subslide"}
# With no data, the posterior is the prior.
#
# As $\alpha \to 0$, the mean tends to least squares, where that exists:
#
# $$
# \mathbf{m}_N \to \beta\,(\beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1}
# \boldsymbol{\Phi}^\top\mathbf{t} = \mathbf{w}_\text{ML}
# $$
#
# $\mathbf{S}_N$ does not contain $\mathbf{t}$. It depends on where we measured, and not on what we
# found.

# %% [markdown] slideshow={"slide_type": "notes"}
# The last fact is useful, since it tells you before an experiment how precise the result will be.
# It is also a warning: with $\beta$ fixed, data that fit the model badly do not widen the posterior.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A single weight has prior variance $1/2$, and the data give
# $\beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi} = 6$. What is the posterior variance?
#
# <details><summary>(a) $2/3$</summary>
#
# **No.** That adds the variances $1/2$ and $1/6$, so data would leave us less sure. It is
# precisions that add.
#
# </details>
# <details><summary>(b) $1/8$</summary>
#
# **Right.** The prior precision is 2, so the posterior precision is $2 + 6$. The variance is one
# over that.
#
# </details>
# <details><summary>(c) $2/13$</summary>
#
# **No.** That adds the prior *variance* to 6. Turn it into a precision first.
#
# </details>
# <details><summary>(d) $8$</summary>
#
# **No.** That is the posterior precision. The variance is one over it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# The explorer continues our two points with 18 more, simulated from the line $t = -0.4 + 0.8x$.
# Moving $\beta$ changes the noise that the model assumes; the points stay as they are.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Watching the posterior learn
#
# **Predict.** After a single point, what shape is the posterior in weight space, and what do its
# lines have in common?
#
# As more points arrive, can the ellipse ever grow?
#
# With two points, if $\alpha$ and $\beta$ both grow tenfold, does the ellipse move, shrink, or
# both?

# %% slideshow={"slide_type": "subslide"}
from blrcourse.figures.posterior import learning

learning()

# %% [markdown] slideshow={"slide_type": "notes"}
# <details><summary>Answer</summary>
#
# One point fixes the height of the line at one input and says nothing else. The lines pivot about
# that point, and the ellipse is thin in one direction but as long as the prior's in the other.
#
# The ellipse never grows. A surprising point can move it, but every point adds to the precision.
#
# When both precisions grow tenfold, the ellipse shrinks without moving. Multiplying both precisions
# by 10 divides $\mathbf{S}_N$ by 10, which the factor $\beta$ in $\mathbf{m}_N$ cancels. Compare
# $\alpha = 1$, $\beta = 10$ with $\alpha = 10$, $\beta = 100$. Then try $\beta = 1000$: the ellipse
# is tiny and misses the truth, because we have told the model that the points are far more accurate
# than they are.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# **A good place to stop.** You have derived the posterior, and can compute $\mathbf{m}_N$ and
# $\mathbf{S}_N$ by hand or in NumPy. That is enough for the first four tasks on the sheet. The rest
# of the lecture uses the same two formulas to cure overfitting, to learn one point at a time, and
# to take other priors.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## MAP and ridge regression
#
# The peak of the posterior is the
# [*maximum a posteriori*](../companion/glossary.ipynb#MAP-estimate) (MAP) estimate. It minimises
# $\beta E_D + \alpha E_W$ or, multiplying by $2/\beta$,
#
# $$
# \|\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\|^2 + \lambda \|\mathbf{w}\|^2, \qquad
# \lambda = \alpha / \beta
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# Least squares with this penalty is called
# [*ridge regression*](../companion/glossary.ipynb#Ridge-regression). A Gaussian peaks at its mean,
# so
#
# $$
# \mathbf{w}_\text{MAP} = \mathbf{m}_N =
# (\lambda\mathbf{I} + \boldsymbol{\Phi}^\top\boldsymbol{\Phi})^{-1}
# \boldsymbol{\Phi}^\top\mathbf{t}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The second form comes from taking a factor $\beta$ out of $\mathbf{S}_N^{-1}$. So the penalty
# $\lambda$ has a meaning: it is the variance of the noise divided by the prior variance of a weight.
# We check the formula, then search a coarser grid for the smallest $\beta E_D + \alpha E_W$. Its
# candidates are 0.1 apart, and the winner is the one nearest to $\mathbf{m}_N = (-0.27, 0.57)$.

# %% slideshow={"slide_type": "skip"}
lam = alpha / beta
w_ridge = np.linalg.solve(lam * np.eye(2) + Phi.T @ Phi, Phi.T @ t)
print(np.allclose(w_ridge, m_N))

# %% slideshow={"slide_type": "skip"}
coarse = W[::5, ::5].reshape(-1, 2)
cost = [beta * blr.data_error(w, Phi, t) + alpha * blr.weight_error(w) for w in coarse]
print(coarse[np.argmin(cost)].round(1))

# %% [markdown] slideshow={"slide_type": "notes"}
# The penalty is a remedy for the [overfitting](../companion/glossary.ipynb#Overfitting) of lecture
# 04. Here are ten new points from the sine curve, fitted with a constant and nine bumps. Nothing in
# our derivation assumed a straight line, so only $\boldsymbol{\Phi}$ changes.

# %% slideshow={"slide_type": "skip"}
x_sine, t_sine = blr.datasets.sine(10, 4)
bumps = blr.gaussian_bumps(np.linspace(0, 1, 9), width=0.1)
Phi_sine = blr.design_matrix(x_sine, bumps)
w_ML = blr.maximum_likelihood(Phi_sine, t_sine).w
post_sine = blr.posterior(Phi_sine, t_sine, alpha=alpha, beta=beta)
print(f"largest weight: ML {abs(w_ML).max():.0f}, MAP {abs(post_sine.mean).max():.2f}")

# %% slideshow={"slide_type": "subslide"}
figures.ridge(x_sine, t_sine, bumps, w_ML, post_sine)


# %% [markdown] slideshow={"slide_type": "notes"}
# Ridge regression stops at the thick curve. The thin ones come from $\mathbf{S}_N$, which is what
# we gain by keeping the whole posterior.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** You keep the data and the prior, but learn that the instrument is noisier than you
# thought. What happens to the MAP weights?
#
# <details><summary>(a) They move towards least squares</summary>
#
# **No.** That happens when the data are trusted more. Noisier data count for less against the prior.
#
# </details>
# <details><summary>(b) They stay exactly where they were</summary>
#
# **No.** That is true of least squares. The MAP weights depend on $\beta$ through the penalty
# $\alpha/\beta$.
#
# </details>
# <details><summary>(c) They shrink further towards zero</summary>
#
# **Right.** A smaller $\beta$ makes the penalty $\alpha/\beta$ larger, so the prior counts for more.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Any Gaussian prior
#
# To build on earlier data, we need a prior that is not centred on zero. Our pencil example ended
# with mean 3 and precision 12. Take that as the prior, and observe $t = 10$ at $x = 1$, with
# $\beta = 2$:
#
# $$
# -\tfrac{12}{2} (w - 3)^2 - \tfrac22 (10 - w)^2 = -7w^2 + 56w + \text{const}
# $$
#
# The new precision is $12 + 2 = 14$, and the new mean is $56/14 = 4$.

# %% [markdown] slideshow={"slide_type": "notes"}
# The coefficient of $w$ has two parts, $56 = 12 \cdot 3 + 2 \cdot 10$. The first is new: it is the
# prior's precision times the prior's mean, which until now was zero. The same extra term appears
# with matrices.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Let the prior have any mean $\mathbf{m}_0$ and covariance $\mathbf{S}_0$. Expand its logarithm as
# in step 3:
#
# $$
# \ln p(\mathbf{w}) =
# -\tfrac12 \mathbf{w}^\top\mathbf{S}_0^{-1}\mathbf{w} +
# \mathbf{w}^\top\mathbf{S}_0^{-1}\mathbf{m}_0 + \text{const}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The log-likelihood is unchanged from step 1:
#
# $$
# \ln p(\mathbf{t} \mid \mathbf{w}) =
# -\tfrac12 \mathbf{w}^\top (\beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi}) \mathbf{w} +
# \mathbf{w}^\top (\beta\boldsymbol{\Phi}^\top\mathbf{t}) + \text{const}
# $$

# %% [markdown] slideshow={"slide_type": "subslide"}
# Add the two. The quadratic terms give the precision:
#
# $$
# \mathbf{S}_N^{-1} = \mathbf{S}_0^{-1} + \beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi}
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The linear terms give the precision times the mean, so multiply them by $\mathbf{S}_N$:
#
# $$
# \mathbf{m}_N = \mathbf{S}_N
# \left(\mathbf{S}_0^{-1}\mathbf{m}_0 + \beta\boldsymbol{\Phi}^\top\mathbf{t}\right)
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The subscript 0, like $N$, counts the points seen; it does not pick out an entry. With
# $\mathbf{m}_0 = \mathbf{0}$ and $\mathbf{S}_0^{-1} = \alpha\mathbf{I}$ these are our first
# formulas. They also explain the mean. Least squares satisfies
# $\boldsymbol{\Phi}^\top\mathbf{t} = \boldsymbol{\Phi}^\top\boldsymbol{\Phi}\,\mathbf{w}_\text{ML}$,
# so $\mathbf{m}_N$ is an average of $\mathbf{m}_0$ and $\mathbf{w}_\text{ML}$, each weighted by its
# precision matrix.

# %% slideshow={"slide_type": "skip"}
def update(m_0, S_0, Phi, t, beta):
    S_0_inv = np.linalg.inv(S_0)
    S_N = np.linalg.inv(S_0_inv + beta * Phi.T @ Phi)
    m_N = S_N @ (S_0_inv @ m_0 + beta * Phi.T @ t)
    return m_N, S_N


# %% [markdown] slideshow={"slide_type": "slide"}
# ## One point at a time
#
# Given $\mathbf{w}$, the targets are independent, so the likelihood splits:
#
# $$
# p(\mathbf{w} \mid t_1, t_2) \propto p(t_2 \mid \mathbf{w})\,
# \underbrace{p(t_1 \mid \mathbf{w})\, p(\mathbf{w})}_{\propto\; p(\mathbf{w} \mid t_1)}
# $$
#
# **The posterior after one point is the prior for the next.**

# %% [markdown] slideshow={"slide_type": "subslide"}
# For point $n$ alone, the design matrix is the single row $\boldsymbol{\phi}_n^\top$, where
# $\boldsymbol{\phi}_n = \boldsymbol{\phi}(x_n)$:
#
# $$
# \mathbf{S}_n^{-1} = \mathbf{S}_{n-1}^{-1} + \beta\,\boldsymbol{\phi}_n\boldsymbol{\phi}_n^\top
# $$
#
# $$
# \mathbf{S}_n^{-1}\mathbf{m}_n =
# \mathbf{S}_{n-1}^{-1}\mathbf{m}_{n-1} + \beta\,\boldsymbol{\phi}_n t_n
# $$
#
# Both are running sums, so the order of the points cannot matter.

# %% [markdown] slideshow={"slide_type": "notes"}
# The product $\boldsymbol{\phi}_n\boldsymbol{\phi}_n^\top$ is a column times a row, an
# $M \times M$ matrix. Summed over the points it makes $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$,
# just as the terms $\boldsymbol{\phi}_n t_n$ make $\boldsymbol{\Phi}^\top\mathbf{t}$. So we should
# arrive where a single update with all the data would take us, although each point is thrown away
# after use. We try it on the explorer's 20 points, shuffled.

# %% slideshow={"slide_type": "skip"}
x_all, t_all = figures.toy_line()
Phi_all = blr.design_matrix(x_all, line)
batch = blr.posterior(Phi_all, t_all, alpha=alpha, beta=beta)

m_n, S_n = np.zeros(2), np.eye(2) / alpha
for n in rng.permutation(20):
    m_n, S_n = update(m_n, S_n, Phi_all[[n]], t_all[[n]], beta)  # [[n]] keeps a row 2-D
print(np.allclose(m_n, batch.mean), np.allclose(S_n, batch.cov))

# %% [markdown] slideshow={"slide_type": "subslide"}
# In the library, pass the last posterior as `prior`.

# %% slideshow={"slide_type": "-"}
beliefs = [prior]
for n in range(20):
    row, target = Phi_all[[n]], t_all[[n]]
    new = blr.posterior(row, target, prior=beliefs[-1], beta=beta)
    beliefs.append(new)
print(np.allclose(beliefs[-1].mean, batch.mean))

# %% slideshow={"slide_type": "subslide"}
figures.updates(beliefs, x_all, t_all, beta)

# %% [markdown] slideshow={"slide_type": "notes"}
# The second point is close to the first, so its strip is almost parallel and the ellipse stays long.
# The third is far away and cuts across it. To learn a slope, spread out your inputs.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** A new point has $\boldsymbol{\phi}_n = (1, 3)^\top$, and $\beta = 2$. What does it add
# to the precision matrix?
#
# <details><summary>(a) The number 20, in every entry</summary>
#
# **No.** That uses the dot product $\boldsymbol{\phi}_n^\top\boldsymbol{\phi}_n = 10$, a row times
# a column. We need a column times a row.
#
# </details>
# <details><summary>(b) Rows $(2, 0)$ and $(0, 18)$</summary>
#
# **No.** That keeps only the squares. The products of different entries are what link the intercept
# to the slope.
#
# </details>
# <details><summary>(c) Rows $(1, 3)$ and $(3, 9)$</summary>
#
# **No.** That is $\boldsymbol{\phi}_n\boldsymbol{\phi}_n^\top$ alone. It is multiplied by $\beta$,
# so that precise points count for more.
#
# </details>
# <details><summary>(d) Rows $(2, 6)$ and $(6, 18)$</summary>
#
# **Right.** Entry $(j, k)$ is $\beta$ times the product of entries $j$ and $k$ of
# $\boldsymbol{\phi}_n$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Priors in physical units
#
# For Hubble's nebulae, the intercept is in km/s and the slope in km/s per megaparsec (Mpc).
#
# An isotropic prior gives both the same standard deviation, such as 500. But 500 of what? Change
# the unit of distance, and the same $\alpha$ states a different belief.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Give each weight its own scale:
#
# $$
# \mathbf{m}_0 = \mathbf{0}, \qquad
# \mathbf{S}_0 = \begin{pmatrix} 200^2 & 0 \\ 0 & 1000^2 \end{pmatrix}
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# Each number can now be argued for. A nebula at no distance should be nearly at rest, apart from
# local motions of a few hundred km/s. For the slope we favour neither expansion nor contraction,
# and allow up to a couple of thousand km/s per Mpc. We take the noise to be 230 km/s. That is a
# round figure between the 223 and 233 that lecture 04 estimated from these same data, so calling it
# known is a small cheat.

# %% slideshow={"slide_type": "skip"}
nebulae = blr.datasets.hubble()
distance, velocity = nebulae["distance"], nebulae["velocity"]
Phi_Mpc, beta_hubble = blr.design_matrix(distance, line), 1 / 230**2

physical = blr.Gaussian([0, 0], np.diag([200**2, 1000**2]))
post_physical = blr.posterior(Phi_Mpc, velocity, prior=physical, beta=beta_hubble)
print("mean:", post_physical.mean.round(), " sd:", post_physical.std.round())

# %% [markdown] slideshow={"slide_type": "notes"}
# The slope is 448 ± 70 km/s per Mpc, where ± gives one standard deviation. For comparison we use
# the isotropic prior $\alpha = 1/500^2$ twice: with distances in Mpc, and with the same distances
# in gigaparsecs (1 Gpc = 1,000 Mpc), converting the slope back afterwards.

# %% slideshow={"slide_type": "skip"}
means = {"physical prior": post_physical.mean}
for unit, size in [("Mpc", 1), ("Gpc", 1000)]:
    Phi_unit = blr.design_matrix(distance / size, line)
    fit = blr.posterior(Phi_unit, velocity, alpha=1 / 500**2, beta=beta_hubble)
    means[f"isotropic in {unit}"] = fit.mean / [1, size]
    print(f"isotropic in {unit}: slope {fit.mean[1] / size:.2f} km/s per Mpc")

# %% slideshow={"slide_type": "subslide"}
figures.units(distance, velocity, physical, means)

# %% [markdown] slideshow={"slide_type": "notes"}
# In Mpc the isotropic prior happens to be reasonable, and lecture 06 will use it. In Gpc it says
# that the slope is 0 ± 0.5 km/s per Mpc, and 24 nebulae cannot overrule so firm a belief. A prior
# stated in physical units is converted along with the data, so its answer is the same in any units.
#
# No prior repairs faulty data, however. The modern slope of about 70 km/s per Mpc is far outside
# our posterior, which measures uncertainty within a model that takes Hubble's distances as exact.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Try it.** Your prior gives a slope a standard deviation of 3 kg per metre. You now measure
# lengths in centimetres. Which standard deviation states the same belief?
#
# <details><summary>(a) 0.03 kg per centimetre</summary>
#
# **Right.** A centimetre is a hundredth of a metre, so it goes with a hundredth of the mass.
#
# </details>
# <details><summary>(b) 3 kg per centimetre</summary>
#
# **No.** The same number in new units is a different belief. This one is 300 kg per metre.
#
# </details>
# <details><summary>(c) 300 kg per centimetre</summary>
#
# **No.** The inputs become 100 times larger, so the slope must become 100 times smaller to give the
# same line.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"}
# To close, return to our two points. The correlation of intercept and slope comes from the entries
# of $\mathbf{S}_N$, and the probability of a falling line is the share of posterior draws whose
# slope is negative.

# %% slideshow={"slide_type": "skip"}
correlation = S_N[0, 1] / np.sqrt(S_N[0, 0] * S_N[1, 1])
falling = (post.sample(200_000, rng)[:, 1] < 0).mean()
print(f"two points: correlation {correlation:.2f}, P(slope < 0) = {falling:.2f}")
print("20 points:  mean", batch.mean.round(2), " sd", batch.std.round(2))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The answer
#
# After two points, the plausible lines form a Gaussian: intercept −0.27 ± 0.23 and slope
# 0.57 ± 0.48 (one standard deviation).
#
# Their correlation is −0.80, so steeper lines start lower.
#
# Although the second point is higher than the first, the line slopes *down* with probability 0.12.

# %% [markdown] slideshow={"slide_type": "notes"}
# Least squares offered a slope of 1.25 and nothing else. Two points so close together say little
# about a slope, so the prior pulls the estimate more than halfway to zero. After all 20 points the
# slope is 0.85 ± 0.09, against a true value of 0.8.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Common mistakes
#
# **Swapping $\alpha$ and $\beta$, or dropping a $\beta$.** The noise precision goes wherever the
# data go: once in $\mathbf{S}_N^{-1}$, and once in $\mathbf{m}_N$.
#
# **Adding $\alpha$ to every entry.** It belongs on the diagonal, but without `np.eye` NumPy
# broadcasts it everywhere.
#
# **Ridge with $\lambda = \alpha$.** The penalty is $\alpha/\beta$; using $\alpha$ assumes noise of
# variance 1.

# %% [markdown] slideshow={"slide_type": "notes"}
# None of these raises an error, and each gives a slope that might pass for an answer:

# %% slideshow={"slide_type": "skip"}
inv, gram, eye = np.linalg.inv, Phi.T @ Phi, np.eye(2)
attempts = {
    "correct": beta * inv(alpha * eye + beta * gram) @ Phi.T @ t,
    "α and β swapped": alpha * inv(beta * eye + alpha * gram) @ Phi.T @ t,
    "β missing from m_N": inv(alpha * eye + beta * gram) @ Phi.T @ t,
    "β missing from S_N": beta * inv(alpha * eye + gram) @ Phi.T @ t,
    "α in every entry": beta * inv(alpha + beta * gram) @ Phi.T @ t,
    "ridge with λ = α": inv(alpha * eye + gram) @ Phi.T @ t,
}
for name, mean in attempts.items():
    print(f"{name:20} slope {mean[1]:5.3f}")

# %% [markdown] slideshow={"slide_type": "subslide"}
# **Returning $\mathbf{S}_N^{-1}$ for $\mathbf{S}_N$.** The sum is a precision. If your uncertainty
# grows with more data, invert it, with `np.linalg.inv` and not `1 / S_N_inv`.
#
# **Counting data twice.** An update takes only the *new* points, since the prior already holds the
# old ones.

# %% [markdown] slideshow={"slide_type": "notes"}
# Here the 20 points are given again to their own posterior. The standard deviations fall by a
# factor of about $\sqrt{2}$, as if we had made 40 measurements, though we have learned nothing.

# %% slideshow={"slide_type": "skip"}
twice = blr.posterior(Phi_all, t_all, prior=batch, beta=beta)
print("sd once:", batch.std.round(3), " twice:", twice.std.round(3))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# A distribution over weights is a family of curves. A Gaussian prior and Gaussian noise make the log
# posterior quadratic, so the posterior is Gaussian:
#
# $$
# \mathbf{S}_N^{-1} = \mathbf{S}_0^{-1} + \beta\boldsymbol{\Phi}^\top\boldsymbol{\Phi}, \qquad
# \mathbf{m}_N = \mathbf{S}_N
# \left(\mathbf{S}_0^{-1}\mathbf{m}_0 + \beta\boldsymbol{\Phi}^\top\mathbf{t}\right)
# $$
#
# Each posterior can be the prior for the next data.

# %% [markdown] slideshow={"slide_type": "subslide"}
# The isotropic prior has $\mathbf{m}_0 = \mathbf{0}$ and $\mathbf{S}_0^{-1} = \alpha\mathbf{I}$.
# Its posterior mean is ridge regression with $\lambda = \alpha/\beta$.
#
# When weights have different units, give each its own prior scale, and look at the curves that the
# prior draws.

# %% [markdown] slideshow={"slide_type": "notes"}
# We now know which curves are plausible. The next step is to predict a new point by averaging over
# all of them.

# %% [markdown] slideshow={"slide_type": "notes"}
# ## Further reading
#
# Bishop, *Pattern Recognition and Machine Learning* (2006), uses the same symbols as we do. Section
# 2.3, "The Gaussian Distribution", says much more about Gaussians in several dimensions. Section
# 3.1.4, "Regularized least squares", compares the ridge penalty with others, and section 3.3.1,
# "Parameter distribution", has a well-known picture of a posterior learning a line.
#
# Deisenroth, Faisal and Ong, *Mathematics for Machine Learning* (2020), is gentler. Section 9.3,
# "Bayesian Linear Regression", completes the square line by line, which is useful if you want to
# see our four steps in other notation.

# %% [markdown] slideshow={"slide_type": "notes"}
# **Practise:** [the exercises for this lecture](../exercises/05_posterior.ipynb).
#
# **Next:** [06 · The predictive distribution](06_predictive.ipynb).
