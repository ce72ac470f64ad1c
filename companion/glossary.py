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

# %% [markdown]
# # Glossary
#
# Each entry says what a term means, what it is easily confused with, and where the course teaches
# it. The letters are listed under [Symbols](#Symbols), and the equations are on the
# [formula sheet](formula_sheet.ipynb).
#
# **A–C** [Autocorrelation](#Autocorrelation) · [Basis function](#Basis-function) ·
# [Bayes' rule](#Bayes'-rule) · [Beta distribution](#Beta-distribution) · [Bias](#Bias) ·
# [Bootstrap](#Bootstrap) · [Calibration](#Calibration) · [Centring](#Centring) ·
# [Cholesky factor](#Cholesky-factor) · [Collider](#Collider) · [Collinear](#Collinear) ·
# [Condition number](#Condition-number) · [Conditional probability](#Conditional-probability) ·
# [Confidence interval](#Confidence-interval) · [Confounder](#Confounder) ·
# [Conjugate prior](#Conjugate-prior) · [Covariance](#Covariance) · [Coverage](#Coverage) ·
# [Credible interval](#Credible-interval) · [Cross-validation](#Cross-validation)
#
# **D–G** [Degrees of freedom](#Degrees-of-freedom) · [Density](#Density) ·
# [Design matrix](#Design-matrix) ·
# [Effective number of parameters](#Effective-number-of-parameters) ·
# [Effective sample size](#Effective-sample-size) · [Eigenvalue](#Eigenvalue) · [Event](#Event) ·
# [Evidence](#Evidence) · [Exchangeable](#Exchangeable) · [Expectation](#Expectation) ·
# [Expected loss](#Expected-loss) · [Flat prior](#Flat-prior) · [Formula](#Formula) ·
# [Funnel](#Funnel) · [Gain](#Gain) · [Gamma distribution](#Gamma-distribution) ·
# [Gaussian](#Gaussian) · [Gaussian process](#Gaussian-process) ·
# [Gibbs sampling](#Gibbs-sampling) · [Gradient](#Gradient)
#
# **H–M** [Half-Cauchy](#Half-Cauchy) · [Held-out data](#Held-out-data) ·
# [Hierarchical model](#Hierarchical-model) · [Hyperparameter](#Hyperparameter) ·
# [Independence](#Independence) · [Indicator](#Indicator) · [Interaction](#Interaction) ·
# [Jacobian](#Jacobian) · [Jeffreys' prior](#Jeffreys'-prior) · [Kalman filter](#Kalman-filter) ·
# [Kernel](#Kernel) · [Laplace's approximation](#Laplace's-approximation) ·
# [Least squares](#Least-squares) · [Leave-one-out](#Leave-one-out) · [Leverage](#Leverage) ·
# [Likelihood](#Likelihood) · [Local level model](#Local-level-model) · [Log-odds](#Log-odds) ·
# [Logistic regression](#Logistic-regression) · [MAP estimate](#MAP-estimate) ·
# [Marginal distribution](#Marginal-distribution) ·
# [Markov chain Monte Carlo](#Markov-chain-Monte-Carlo) ·
# [Maximum likelihood](#Maximum-likelihood) · [Mediator](#Mediator) ·
# [Metropolis algorithm](#Metropolis-algorithm) · [Monte Carlo error](#Monte-Carlo-error)
#
# **N–R** [Newton's method](#Newton's-method) · [Noise](#Noise) ·
# [Normal equations](#Normal-equations) · [Occam factor](#Occam-factor) · [Offset](#Offset) ·
# [Outlier](#Outlier) · [Overfitting](#Overfitting) · [Pooling](#Pooling) ·
# [Positive definite](#Positive-definite) · [Posterior](#Posterior) ·
# [Posterior predictive check](#Posterior-predictive-check) · [Precision](#Precision) ·
# [Predictive distribution](#Predictive-distribution) · [Prior](#Prior) ·
# [QR factorisation](#QR-factorisation) · [R-hat](#R-hat) · [Random variable](#Random-variable) ·
# [Rank](#Rank) · [Residual](#Residual) · [Ridge regression](#Ridge-regression)
#
# **S–W** [Sample space](#Sample-space) · [Sampling distribution](#Sampling-distribution) ·
# [Separation](#Separation) · [Shrinkage](#Shrinkage) · [Simpson's paradox](#Simpson's-paradox) ·
# [Smoothing](#Smoothing) · [Standard deviation](#Standard-deviation) ·
# [Standard error](#Standard-error) · [Student-t](#Student-t) ·
# [Sufficient statistics](#Sufficient-statistics) · [Target](#Target) · [Variance](#Variance) ·
# [Weights](#Weights)

# %% [markdown]
# ## Autocorrelation
#
# The correlation $\rho_k$ between the draws of a chain that are $k$ steps apart. The more slowly it fades, the fewer independent draws the chain is worth.
# See [Lecture 15, Checking the chains](../lectures/15_sampling.ipynb#Checking-the-chains).

# %% [markdown]
# ## Basis function
#
# A fixed function $\phi_j(x)$ of the input, such as $1$, $x$ or $x^2$. The model multiplies each
# one by a weight and adds them up: $y = \sum_j w_j\phi_j(x)$. The curve may bend, so do not take
# "linear regression" to mean a straight line: it is linear in the *weights*.
#
# See [Lecture 04, Basis functions](../lectures/04_design_matrix.ipynb#Basis-functions).

# %% [markdown]
# ## Bayes' rule
#
# Also called Bayes' theorem. It turns what you believed before the data $D$ into what you should
# believe after them:
# $P(w \mid D) = P(D \mid w)\,P(w) / P(D)$. In words, the [posterior](#Posterior) is the
# [likelihood](#Likelihood) times the [prior](#Prior), divided by the [evidence](#Evidence). Do not
# swap the two sides of the bar: most ill people may test positive while most who test positive are
# well.
#
# See
# [Lecture 02, Reversing the condition](../lectures/02_bayes_rule.ipynb#Reversing-the-condition).

# %% [markdown]
# ## Beta distribution
#
# A distribution for a number between 0 and 1, such as a coin's chance of heads, with density
# proportional to $w^{a-1}(1-w)^{b-1}$ and mean $a/(a+b)$. Each head that you see adds 1 to $a$ and
# each tail adds 1 to $b$, so three heads turn the flat $\operatorname{Beta}(1, 1)$ into
# $\operatorname{Beta}(4, 1)$. It has nothing to do with the noise precision $\beta$.
#
# See [Lecture 03, The beta prior](../lectures/03_maximum_likelihood.ipynb#The-beta-prior).

# %% [markdown]
# ## Bias
#
# The word has three unrelated meanings.
#
# - **The bias of an estimate** is its average error over repeated data sets. The maximum likelihood
#   variance averages $\sigma^2(N-1)/N$, so it is biased low. See
#   [Lecture 03, The variance comes out too small](../lectures/03_maximum_likelihood.ipynb#The-variance-comes-out-too-small).
# - **The bias weight**, or intercept, is $w_0$, the weight of the constant basis function
#   $\phi_0(x) = 1$. It is no kind of error, and `bias=False` only leaves out the column of ones.
#   See [Lecture 04, Basis functions](../lectures/04_design_matrix.ipynb#Basis-functions).
# - **The bias of a coin** is its chance of heads, which is $1/2$ for a fair one. See
#   [Lecture 02, A posterior on a grid](../lectures/02_bayes_rule.ipynb#A-posterior-on-a-grid).

# %% [markdown]
# ## Bootstrap
#
# A way to see how much an estimate varies when you have only one data set. Draw $N$ of your $N$
# points with replacement, so that some come twice and others not at all, compute the estimate
# again, and repeat many times. The standard deviation of the results estimates the
# [standard error](#Standard-error). It adds no information: from three heads it can only ever draw
# heads.
#
# See [Lecture 03, The bootstrap](../lectures/03_maximum_likelihood.ipynb#The-bootstrap).

# %% [markdown]
# ## Calibration
#
# A model is calibrated if its probabilities come true as often as they say: its 50% intervals hold
# half of the new targets, its 95% intervals hold 95%, and so on. That is different from being
# accurate, since a very wide band can be calibrated. A model can also be calibrated overall and
# wrong within every group, so check groups separately.
#
# See [Lecture 10, Calibration](../lectures/10_model_checking.ipynb#Calibration).

# %% [markdown]
# ## Centring
#
# Subtracting an input's mean from it. Under a flat prior the predictions stay the same, but the
# intercept becomes the height at the average input, and not at zero.
#
# See [Lecture 13, Centring and logarithms](../lectures/13_reading_weights.ipynb#Centring-and-logarithms).

# %% [markdown]
# ## Cholesky factor
#
# The lower-triangular matrix $\mathbf{L}$, with a positive diagonal, for which
# $\mathbf{L}\mathbf{L}^\top$ equals a given [positive definite](#Positive-definite) matrix. It does
# for a covariance matrix what the square root does for a variance: if $\mathbf{z}$ holds
# independent standard Gaussians, $\mathbf{L}\mathbf{z}$ has covariance $\mathbf{L}\mathbf{L}^\top$.
# In general it is not the square root of each entry.
#
# See
# [Primer, Positive definite matrices](../lectures/A_maths_primer.ipynb#Positive-definite-matrices)
# and
# [Lecture 05, The multivariate Gaussian](../lectures/05_posterior.ipynb#The-multivariate-Gaussian).

# %% [markdown]
# ## Collider
#
# A quantity that is caused by both the input and the target. Adjusting for it, or choosing rows by it,
# makes a false link between them: among students admitted on the sum of two marks, a low mark in one
# subject goes with a high mark in the other.
#
# See [Lecture 13, Confounders, mediators and colliders](../lectures/13_reading_weights.ipynb#Confounders,-mediators-and-colliders).

# %% [markdown]
# ## Collinear
#
# Said of inputs when one is nearly, or exactly, a weighted sum of the others. Their separate weights are then
# poorly known, although a combination of them may be known well. With two inputs, a correlation of
# 0.99 makes each weight's standard deviation seven times as large.
#
# See [Lecture 13, Collinear inputs](../lectures/13_reading_weights.ipynb#Collinear-inputs).

# %% [markdown]
# ## Condition number
#
# The most that a matrix stretches a vector of length 1, divided by the least. A condition number
# $\kappa$ near $10^6$ means that solving equations with that matrix may lose six of the computer's
# sixteen digits. It concerns rounding, not noise in the data. Forming
# $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$ squares the condition number of $\boldsymbol{\Phi}$.
#
# See [Lecture 09, The condition number](../lectures/09_big_data.ipynb#The-condition-number).

# %% [markdown]
# ## Conditional probability
#
# The probability of $A$ once you know that $B$ has happened: $P(A \mid B) = P(A \cap B)/P(B)$,
# where the bar is read "given". The chance of a six, given that the die shows an even number, is
# $1/3$. The order matters: the chance of an even number, given a six, is 1.
#
# See [Lecture 02, Conditioning](../lectures/02_bayes_rule.ipynb#Conditioning).

# %% [markdown]
# ## Confidence interval
#
# An interval made by a recipe that catches the true value in a stated share, say 95%, of repeated
# experiments. A common approximate recipe is the estimate $\pm\,1.96$ standard errors. The 95%
# describes the recipe; for the probability that the value lies in *this* interval, you need a
# [credible interval](#Credible-interval).
#
# See
# [Lecture 03, Confidence and credible intervals](../lectures/03_maximum_likelihood.ipynb#Confidence-and-credible-intervals).

# %% [markdown]
# ## Confounder
#
# A cause of the input that also affects the target by another route, such as sun, if sunny fields are
# given more fertiliser. When it is left out,
# the input's weight takes the credit for it. That is called confounding, and more rows
# do not cure it.
#
# See [Lecture 13, Confounders, mediators and colliders](../lectures/13_reading_weights.ipynb#Confounders,-mediators-and-colliders).

# %% [markdown]
# ## Conjugate prior
#
# A prior that, with a given likelihood, leads to a posterior of the same family, so that updating
# only changes a few numbers. The beta is conjugate for a coin, and the Gaussian for the weights
# when the noise is Gaussian and of known size. That makes a prior convenient, but it does not make
# it right.
#
# See [Lecture 03, The beta prior](../lectures/03_maximum_likelihood.ipynb#The-beta-prior).

# %% [markdown]
# ## Covariance
#
# How two random variables move together:
# $\operatorname{cov}[X, Y] = \mathbb{E}[(X - \mu_X)(Y - \mu_Y)]$, which is positive if they tend to
# be high at the same time. Dividing by both standard deviations gives the *correlation*, between −1
# and 1. A covariance *matrix* holds the covariance of every pair, with the variances on its
# diagonal. Independent variables have zero covariance, but zero covariance does not prove
# [independence](#Independence).
#
# See [Lecture 02, Covariance](../lectures/02_bayes_rule.ipynb#Covariance).

# %% [markdown]
# ## Coverage
#
# The share of cases in which an interval holds what it was meant to hold. If 90 of 100 new targets
# fall inside their 95% intervals, the coverage is 90%, though 95% was promised. Measure it on data
# that the fit has not seen, and expect a few points of chance variation from a test of that size.
#
# See [Lecture 06, Coverage by simulation](../lectures/06_predictive.ipynb#Coverage-by-simulation).

# %% [markdown]
# ## Credible interval
#
# An interval that holds a stated share of the posterior probability. If the posterior of a slope is
# Gaussian, with mean 2 and standard deviation 0.5, a 95% credible interval is $2 \pm 0.98$. Unlike
# a [confidence interval](#Confidence-interval), it gives the probability that the value lies
# inside, given these data, this model and this prior.
#
# See
# [Lecture 03, Confidence and credible intervals](../lectures/03_maximum_likelihood.ipynb#Confidence-and-credible-intervals).

# %% [markdown]
# ## Cross-validation
#
# A way to score predictions without new data. Split the rows into parts, called folds, predict each
# fold from a fit to the others, and average the scores. If you use the score to choose among many
# models, the winner's score will tend to flatter it.
#
# See [Lecture 07, Cross-validation](../lectures/07_evidence.ipynb#Cross-validation).

# %% [markdown]
# ## Degrees of freedom
#
# The number of independent pieces of information left for judging the noise. Fitting $M$ weights to
# $N$ points leaves $N - M$, so a line through two points leaves none. The [Student-t](#Student-t)
# has a parameter $\nu$ of the same name, which equals $N - M$ under lecture 08's flat prior but
# need not be a whole number in general.
#
# See [Lecture 04, The estimate runs low](../lectures/04_design_matrix.ipynb#The-estimate-runs-low)
# and [Lecture 08, A flat prior](../lectures/08_unknown_noise.ipynb#A-flat-prior).

# %% [markdown]
# ## Density
#
# Probability per unit of $x$, written $p(x)$, for a quantity that varies continuously. The
# probability of an interval is the area under the density over that interval. A density is not
# itself a probability and may exceed 1: spread evenly from 0 to 0.1, it has height 10.
#
# See [Lecture 01, Densities](../lectures/01_probability.ipynb#Densities).

# %% [markdown]
# ## Design matrix
#
# The table $\boldsymbol{\Phi}$ with a row for each data point and a column for each
# [basis function](#Basis-function), so that $\Phi_{nj} = \phi_j(x_n)$. For a straight line and the
# inputs 2 and 5, its rows are $(1, 2)$ and $(1, 5)$. The product $\boldsymbol{\Phi}\mathbf{w}$
# gives the curve's height at every input. The targets are no part of it.
#
# See [Lecture 04, The design matrix](../lectures/04_design_matrix.ipynb#The-design-matrix).

# %% [markdown]
# ## Effective number of parameters
#
# How many of the weights are settled by the data and not by the prior:
# $\gamma = \sum_j \beta\lambda_j/(\alpha + \beta\lambda_j)$, where the $\lambda_j$ are the
# eigenvalues of $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$. Each term is near 1 for a combination of
# weights that the data measure well, and near 0 for one that they hardly see. So $\gamma$ lies
# between 0 and $M$, and is seldom a whole number.
#
# See
# [Lecture 07, The effective number of parameters](../lectures/07_evidence.ipynb#The-effective-number-of-parameters).

# %% [markdown]
# ## Effective sample size
#
# The number of independent draws that would give a mean as exact as a chain's: $L_\text{eff} = L/(1 + 2\sum_k \rho_k)$ for $L$ draws. Aim for at least 400.
# See [Lecture 15, Checking the chains](../lectures/15_sampling.ipynb#Checking-the-chains).

# %% [markdown]
# ## Eigenvalue
#
# If a matrix only stretches some non-zero vector, $\mathbf{A}\mathbf{v} = \lambda_j\mathbf{v}$,
# then $\mathbf{v}$ is an *eigenvector* and the stretch $\lambda_j$ is its eigenvalue. The
# eigenvectors of a covariance matrix are the axes of its ellipse, and the eigenvalues are the
# variances along them. In general they are not the entries on the matrix's diagonal.
#
# See [Primer, Eigenvalues](../lectures/A_maths_primer.ipynb#Eigenvalues).

# %% [markdown]
# ## Event
#
# A set of outcomes, to which we can give a probability. For one die, "an even number" is the event
# $\{2, 4, 6\}$. Keep it apart from an *outcome*: each roll has just one outcome, but that outcome
# belongs to many events.
#
# See [Lecture 01, Outcomes and events](../lectures/01_probability.ipynb#Outcomes-and-events).

# %% [markdown]
# ## Evidence
#
# The probability that a model gave to the data before seeing them, which is the likelihood averaged
# over the prior: $p(\mathbf{t}) = \int p(\mathbf{t} \mid \mathbf{w})\,p(\mathbf{w})\,d\mathbf{w}$.
# It is the denominator of [Bayes' rule](#Bayes'-rule), and is also called the *marginal
# likelihood*. It is not the probability that the model is true, and is useful when compared with
# another model's evidence for the same data.
#
# See [Lecture 02, The evidence](../lectures/02_bayes_rule.ipynb#The-evidence) and
# [Lecture 07, The probability of the data](../lectures/07_evidence.ipynb#The-probability-of-the-data).

# %% [markdown]
# ## Exchangeable
#
# Groups are exchangeable if, before seeing their results, we have no reason to expect more of one
# than of another, so that relabelling them would not change our prior. They need not be equal. A
# known difference between them belongs in the model, as an input.
#
# See [Lecture 14, Partial pooling](../lectures/14_groups.ipynb#Partial-pooling).

# %% [markdown]
# ## Expectation
#
# The mean of a random variable, with each value weighted by its probability:
# $\mathbb{E}[X] = \sum_x x\,P(X = x)$, or an integral for a density. A fair die has expectation
# 3.5. As that shows, it need not be the most likely value, or even a possible one.
#
# See [Lecture 01, Mean and variance](../lectures/01_probability.ipynb#Mean-and-variance).

# %% [markdown]
# ## Expected loss
#
# An action's losses under each outcome, averaged with the outcomes' predictive probabilities. We
# choose the action for which it is smallest. A cheap precaution can be right even when the harm that
# it prevents is unlikely.
#
# See [Lecture 16, From a probability to a decision](../lectures/16_classification.ipynb#From-a-probability-to-a-decision).

# %% [markdown]
# ## Flat prior
#
# A prior with the same density everywhere, so that the posterior has the shape of the likelihood.
# For the weights it is the limit $\alpha \to 0$, in which the posterior mean becomes the
# [least squares](#Least-squares) fit. It is still an assumption: a prior that is flat in $\sigma$
# is not flat in $\ln\sigma$.
#
# See [Lecture 08, A flat prior](../lectures/08_unknown_noise.ipynb#A-flat-prior).

# %% [markdown]
# ## Formula
#
# A recipe for a design matrix, in the names of a table's columns. `t ~ x + kind` models `t` by an
# intercept, a slope in `x`, and a weight for each kind but the first.
#
# See [Lecture 13, Formulas at a glance](../lectures/13_reading_weights.ipynb#Formulas-at-a-glance).

# %% [markdown]
# ## Funnel
#
# The shape of a posterior in which the groups' effects have much room when their spread $\tau$ is large, and very little when it is small. No one size of step suits both. The *non-centred* form, $\theta_j = \mu + \tau\eta_j$, is the same model, and is easier to sample when each group has little data.
# See [Lecture 15, The funnel](../lectures/15_sampling.ipynb#The-funnel).

# %% [markdown]
# ## Gain
#
# The share of a forecast's error by which a [Kalman filter](#Kalman-filter) moves its mean. If the
# level has variance 12 and the noise has variance 4, the gain is $12/16$, and an error of 8 moves the
# mean by 6. A large gain means a short memory.
#
# See [Lecture 17, Drift, then update](../lectures/17_drifting_weights.ipynb#Drift,-then-update).

# %% [markdown]
# ## Gamma distribution
#
# A distribution for a positive number, such as the noise precision, with density proportional to
# $\beta^{a-1}e^{-b\beta}$ and mean $a/b$. If a precision has a gamma distribution, the variance
# $1/\beta$ has an *inverse-gamma* one. Our $b$ is a rate, whereas NumPy and SciPy ask for the
# scale, $1/b$.
#
# See
# [Lecture 08, The gamma and the inverse-gamma](../lectures/08_unknown_noise.ipynb#The-gamma-and-the-inverse-gamma).

# %% [markdown]
# ## Gaussian
#
# The bell-shaped distribution, also called *normal*, written $\mathcal{N}(x \mid \mu, \sigma^2)$.
# It holds 95% of its probability within $1.96\,\sigma$ of its mean $\mu$; for a vector, it has a
# mean vector and a covariance matrix. In our formulas the second parameter is always the variance,
# but `rng.normal` takes the standard deviation.
#
# See [Lecture 01, The Gaussian](../lectures/01_probability.ipynb#The-Gaussian) and
# [Lecture 05, The multivariate Gaussian](../lectures/05_posterior.ipynb#The-multivariate-Gaussian).

# %% [markdown]
# ## Gaussian process
#
# A distribution over whole curves, under which the heights at any finite set of inputs are jointly
# Gaussian. It is fixed by a mean curve and a [kernel](#Kernel). Our regression with a Gaussian
# prior is already one, but a Gaussian process can also stand for infinitely many basis functions.
# The curves themselves need not be bell-shaped.
#
# See [Lecture 11, Gaussian processes](../lectures/11_kernels.ipynb#Gaussian-processes).

# %% [markdown]
# ## Gibbs sampling
#
# Drawing each unknown in turn from its *full conditional*, which is its distribution given the data and the latest values of all the others.
# See [Lecture 15, Gibbs sampling](../lectures/15_sampling.ipynb#Gibbs-sampling).

# %% [markdown]
# ## Gradient
#
# The vector of a function's slopes, one for each of its variables, written $\nabla$. The gradient
# of $w_0^2 + 3w_1$ is $(2w_0, 3)^\top$. It points uphill and is zero at the bottom of a smooth
# bowl, but a zero gradient can also mark a peak or a saddle.
#
# See [Primer, Gradients](../lectures/A_maths_primer.ipynb#Gradients).

# %% [markdown]
# ## Half-Cauchy
#
# A prior for a standard deviation, with a density in proportion to $1/(1 + (\tau/\text{scale})^2)$
# for $\tau \ge 0$. Half of its probability lies below the scale. It is flat near zero, and its long
# tail lets the data insist on a large value.
#
# See [Lecture 14, How much do the schools differ?](../lectures/14_groups.ipynb#How-much-do-the-schools-differ?).

# %% [markdown]
# ## Held-out data
#
# Rows that are set aside before fitting and used only to score the predictions, also called a *test
# set*. The other rows are the *training data*. Once held-out rows have guided a choice of model,
# their score is no longer a clean test of it.
#
# See [Lecture 04, Held-out error](../lectures/04_design_matrix.ipynb#Held-out-error) and
# [Lecture 12, Setting years aside](../lectures/12_case_study.ipynb#Setting-years-aside).

# %% [markdown]
# ## Hierarchical model
#
# A model in which the groups' effects share a prior whose mean and spread are themselves unknown,
# and are learned from all the groups. It is also called a multilevel or mixed model.
#
# See [Lecture 14, Partial pooling](../lectures/14_groups.ipynb#Partial-pooling).

# %% [markdown]
# ## Hyperparameter
#
# A number that sets up the prior or the noise model, such as $\alpha$, $\beta$ or a kernel's length
# scale. It is not a weight: the weights pick out one curve, while hyperparameters say what sort of
# curves and noise to expect. Lectures 05 and 06 take them as given, and lecture 07 chooses them by
# the [evidence](#Evidence).
#
# See [Lecture 07, Choosing the precisions](../lectures/07_evidence.ipynb#Choosing-the-precisions).

# %% [markdown]
# ## Independence
#
# Two variables are independent if learning one tells you nothing about the other:
# $P(x, y) = P(x)\,P(y)$ for all their values. Two tosses of a fair coin are independent, so two
# heads have probability $1/4$. Do not confuse it with being *exclusive*: if two events cannot both
# happen, one tells you a great deal about the other.
#
# See [Lecture 02, Independence](../lectures/02_bayes_rule.ipynb#Independence).

# %% [markdown]
# ## Indicator
#
# A column that is 1 for the rows in one category, and 0 for the rest. Beside an intercept, three
# categories need two indicators. The third is the baseline, from which the others are measured.
#
# See [Lecture 13, Categories](../lectures/13_reading_weights.ipynb#Categories).

# %% [markdown]
# ## Interaction
#
# A column that is the product of two inputs, which lets the slope in each depend on the other. In
# $y = 1 + 2x + 3z - xz$, the slope in $x$ is 2 when $z = 0$, and 1 when $z = 1$.
#
# See [Lecture 13, Interactions](../lectures/13_reading_weights.ipynb#Interactions).

# %% [markdown]
# ## Jacobian
#
# The factor by which a change of variable stretches a small interval: $dy/dt$, for $y$ a function of
# $t$. A density of $y$ must be multiplied by its size to become a density of $t$.
#
# See [Lecture 10, Comparing models across a transformation](../lectures/10_model_checking.ipynb#Comparing-models-across-a-transformation).

# %% [markdown]
# ## Jeffreys' prior
#
# In this course, the prior $p(\beta) \propto 1/\beta$ for a noise level whose size is unknown. It
# is flat in $\ln\beta$, so it treats the range from 1 to 10 like that from 10 to 100, and does not
# depend on the units. Its total area is infinite, so it gives a usable posterior only when there
# are enough data.
#
# See [Lecture 08, A flat prior](../lectures/08_unknown_noise.ipynb#A-flat-prior).

# %% [markdown]
# ## Kalman filter
#
# A way to track weights that take a random walk. Before each point, widen the last
# [posterior](#Posterior) by the variance of one step; then use it as the [prior](#Prior) for that
# point. Each estimate uses only the targets so far, unlike those of [smoothing](#Smoothing).
#
# See [Lecture 17, Drift, then update](../lectures/17_drifting_weights.ipynb#Drift,-then-update).

# %% [markdown]
# ## Kernel
#
# The function $k(x, x')$ that gives the prior covariance between the curve's heights at two inputs.
# With a basis and a prior of precision $\alpha$, it is
# $\boldsymbol{\phi}(x)^\top\boldsymbol{\phi}(x')/\alpha$. The *equivalent kernel* is something
# else: it says how much each target counts in a prediction. Neither is Jupyter's kernel, the
# program that runs your cells.
#
# See [Lecture 11, The prior as a kernel](../lectures/11_kernels.ipynb#The-prior-as-a-kernel).

# %% [markdown]
# ## Laplace's approximation
#
# A [Gaussian](#Gaussian) used in place of a [posterior](#Posterior). Its mean is the posterior's peak,
# and its precision is the curvature of the log posterior there. It is exact for a Gaussian posterior,
# and can be poor in the tails of a lopsided one.
#
# See [Lecture 16, Laplace's approximation](../lectures/16_classification.ipynb#Laplace's-approximation).

# %% [markdown]
# ## Least squares
#
# Choosing the weights that make the sum of squared residuals,
# $\lVert\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\rVert^2$, as small as possible. With independent
# Gaussian noise of one size, this is the same as [maximum likelihood](#Maximum-likelihood). The
# distances are measured vertically, in the target, and not at right angles to the curve.
#
# See [Lecture 04, Least squares](../lectures/04_design_matrix.ipynb#Least-squares).

# %% [markdown]
# ## Leave-one-out
#
# [Cross-validation](#Cross-validation) in which each point in turn is predicted from all the
# others. With the prior and $\beta$ fixed, one fit is enough: the error is $r_n/(1 - h_n)$, from
# the point's [residual](#Residual) and [leverage](#Leverage). It tests how well the model fills
# gaps, not how well it forecasts beyond the data.
#
# See
# [Lecture 10, Leaving one point out](../lectures/10_model_checking.ipynb#Leaving-one-point-out).

# %% [markdown]
# ## Leverage
#
# How strongly a point pulls the fit towards itself:
# $h_n = \beta\,\boldsymbol{\phi}_n^\top\mathbf{S}_N\boldsymbol{\phi}_n$, between 0 and 1. If
# $h_n = 0.8$, raising that target by 1 raises the fitted curve there by 0.8. It comes from an
# unusual *input*, whereas an [outlier](#Outlier) has an unusual target.
#
# See
# [Lecture 10, Residuals and leverage](../lectures/10_model_checking.ipynb#Residuals-and-leverage).

# %% [markdown]
# ## Likelihood
#
# The probability, or density, of the data that you saw, read as a function of the unknown
# parameter. After two heads and a tail, a coin's likelihood is $w^2(1 - w)$. It is not a
# distribution over $w$, and its area need not be 1.
#
# See [Lecture 03, The likelihood](../lectures/03_maximum_likelihood.ipynb#The-likelihood).

# %% [markdown]
# ## Local level model
#
# A model in which each target is a level plus [noise](#Noise), and the level takes a random step
# between one target and the next. A step stays in the level for ever, whereas noise affects one
# target only.
#
# See [Lecture 17, A level that moves](../lectures/17_drifting_weights.ipynb#A-level-that-moves).

# %% [markdown]
# ## Log-odds
#
# For a probability $\mu$, the odds are $\mu/(1 - \mu)$, and the log-odds are their logarithm. The
# *logistic function* $g(y) = 1/(1 + e^{-y})$ turns log-odds back into a probability.
#
# See [Lecture 16, Odds and the logistic function](../lectures/16_classification.ipynb#Odds-and-the-logistic-function).

# %% [markdown]
# ## Logistic regression
#
# A model for a target that is 0 or 1, whose [log-odds](#Log-odds) are
# $\boldsymbol{\phi}(x)^\top\mathbf{w}$. One more unit in a column multiplies the odds by the
# exponential of its weight.
#
# See [Lecture 16, Odds and the logistic function](../lectures/16_classification.ipynb#Odds-and-the-logistic-function).

# %% [markdown]
# ## MAP estimate
#
# The value at which the posterior is highest; the letters stand for *maximum a posteriori*. For a
# Gaussian posterior it equals the mean $\mathbf{m}_N$, but for a lopsided one the two differ. It is
# a single point, so predicting with it alone leaves out the doubt about the weights.
#
# See
# [Lecture 05, MAP and ridge regression](../lectures/05_posterior.ipynb#MAP-and-ridge-regression).

# %% [markdown]
# ## Marginal distribution
#
# The distribution of one variable when the others are ignored. The sum rule finds it by adding over
# them: $P(y) = \sum_x P(x, y)$, like the totals in the margin of a table. A conditional
# distribution is different, since it fixes the other variable at one value.
#
# See [Lecture 02, The sum rule](../lectures/02_bayes_rule.ipynb#The-sum-rule).

# %% [markdown]
# ## Markov chain Monte Carlo
#
# MCMC: making each draw from the one before, by a random rule under which the posterior is *stationary*, so that a chain that has that distribution keeps it. The first draws, the *warm-up*, are discarded, and averages over the rest replace integrals.
# See [Lecture 15, Draws in place of a formula](../lectures/15_sampling.ipynb#Draws-in-place-of-a-formula).

# %% [markdown]
# ## Maximum likelihood
#
# Estimating a parameter by the value that makes the observed data most probable. Seven heads in ten
# tosses give $w_\mathrm{ML} = 0.7$. That need not be the most probable value of the parameter,
# which also depends on a prior, and with few data it can be extreme.
#
# See
# [Lecture 03, Maximum likelihood for a coin](../lectures/03_maximum_likelihood.ipynb#Maximum-likelihood-for-a-coin).

# %% [markdown]
# ## Mediator
#
# A quantity through which the input affects the target, as a drug may prevent strokes by lowering blood
# pressure. Adjusting for it hides that part of the effect.
#
# See [Lecture 13, Confounders, mediators and colliders](../lectures/13_reading_weights.ipynb#Confounders,-mediators-and-colliders).

# %% [markdown]
# ## Metropolis algorithm
#
# A sampler that proposes a symmetric random step, and accepts it with probability equal to the new density over the present one, or 1 if that is larger. After a refusal, the present state is recorded again.
# See [Lecture 15, The Metropolis algorithm](../lectures/15_sampling.ipynb#The-Metropolis-algorithm).

# %% [markdown]
# ## Monte Carlo error
#
# The standard deviation of an estimate from one run of a sampler to another. For a mean, it is the posterior's standard deviation over the root of the effective sample size. More draws shrink it, but do not narrow the posterior.
# See [Lecture 15, Draws in place of a formula](../lectures/15_sampling.ipynb#Draws-in-place-of-a-formula).

# %% [markdown]
# ## Newton's method
#
# A way to find a peak: fit a parabola with the same slope and curvature as at the present guess, jump
# to its top, and repeat. In [logistic regression](#Logistic-regression) each step is a weighted
# regression, so it is also called *iteratively reweighted least squares*.
#
# See [Lecture 16, Newton's method](../lectures/16_classification.ipynb#Newton's-method).

# %% [markdown]
# ## Noise
#
# The part $\epsilon$ of a target that the curve does not account for:
# $t = y(x, \mathbf{w}) + \epsilon$. We usually take it to be independent and Gaussian, with
# standard deviation $\sigma$ and precision $\beta = 1/\sigma^2$. It includes real differences
# between cases as well as errors of measurement. More data pin down the curve, but do not shrink
# the noise.
#
# See [Lecture 04, The noise model](../lectures/04_design_matrix.ipynb#The-noise-model).

# %% [markdown]
# ## Normal equations
#
# The equations
# $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}\mathbf{w} = \boldsymbol{\Phi}^\top\mathbf{t}$, whose
# solution is the [least squares](#Least-squares) fit. They say that the vector of residuals is
# perpendicular to every column of $\boldsymbol{\Phi}$. "Normal" here means perpendicular, not
# Gaussian.
#
# See [Lecture 04, The normal equations](../lectures/04_design_matrix.ipynb#The-normal-equations).

# %% [markdown]
# ## Occam factor
#
# The number, at most 1, that multiplies the likelihood of the fitted weights to give the
# [evidence](#Evidence). It is roughly the share of the prior's range that survives the data, so
# narrowing one weight from a width of 10 to a width of 1 costs a factor of about $1/10$. It is not
# a penalty that we choose to add: it comes out of averaging over the prior.
#
# See [Lecture 07, Occam's razor](../lectures/07_evidence.ipynb#Occam's-razor).

# %% [markdown]
# ## Offset
#
# How far one group's effect, or its intercept, lies from the common one. The offsets have the prior
# $\mathcal{N}(0, \tau^2)$. Other books call them random effects.
#
# See [Lecture 14, A regression with groups](../lectures/14_groups.ipynb#A-regression-with-groups).

# %% [markdown]
# ## Outlier
#
# A point whose target lies much further from the curve than the noise model allows. Squaring gives
# it a strong pull, since a residual of 10 counts as much as a hundred residuals of 1. It may be a
# slip in the records or a fault in the model, so do not delete it merely for fitting badly.
#
# See [Lecture 10, Outliers](../lectures/10_model_checking.ipynb#Outliers).

# %% [markdown]
# ## Overfitting
#
# Fitting the noise in the training data as though it were part of the curve. A polynomial with ten
# weights can pass through ten points exactly, and swing wildly between them. A small training error
# therefore does not show that a model is good; look at its error on
# [held-out data](#Held-out-data).
#
# See [Lecture 04, Overfitting](../lectures/04_design_matrix.ipynb#Overfitting).

# %% [markdown]
# ## Pooling
#
# Sharing information between groups. No pooling estimates each alone, and complete pooling gives
# them all one value. Partial pooling moves each estimate towards the common mean by its pooling
# factor, $B_j = \sigma_j^2/(\sigma_j^2 + \tau^2)$. With a standard error of 10 and a spread of 5
# between groups, an estimate moves 80% of the way.
#
# See [Lecture 14, Partial pooling](../lectures/14_groups.ipynb#Partial-pooling).

# %% [markdown]
# ## Positive definite
#
# A symmetric matrix $\mathbf{A}$ is positive definite if $\mathbf{v}^\top\mathbf{A}\mathbf{v} > 0$
# for every non-zero vector $\mathbf{v}$, or equally if all its eigenvalues are positive. It is the
# matrix version of a positive number, and a Gaussian's covariance must be so to have a density.
# Positive entries are not enough: the matrix with rows $(1, 2)$ and $(2, 1)$ gives $-2$ for
# $\mathbf{v} = (1, -1)^\top$.
#
# See
# [Primer, Positive definite matrices](../lectures/A_maths_primer.ipynb#Positive-definite-matrices).

# %% [markdown]
# ## Posterior
#
# The distribution of the unknowns after the data are taken into account, proportional to
# [likelihood](#Likelihood) times [prior](#Prior). For our weights it is the Gaussian
# $\mathcal{N}(\mathbf{w} \mid \mathbf{m}_N, \mathbf{S}_N)$. It describes the weights; for a new
# measurement you need the [predictive distribution](#Predictive-distribution).
#
# See [Lecture 02, Reversing the condition](../lectures/02_bayes_rule.ipynb#Reversing-the-condition)
# and
# [Lecture 05, The posterior mean and covariance](../lectures/05_posterior.ipynb#The-posterior-mean-and-covariance).

# %% [markdown]
# ## Posterior predictive check
#
# Simulating whole data sets from the fitted model, to see whether the real one looks like them.
# Choose a feature, such as the largest residual, and find how often the simulations are as extreme
# as the data. A failure points to a fault, but a pass does not prove the model, least of all for a
# feature that it was fitted to match.
#
# See
# [Lecture 10, Posterior predictive checks](../lectures/10_model_checking.ipynb#Posterior-predictive-checks).

# %% [markdown]
# ## Precision
#
# One over a variance, so that a high precision means a narrow distribution. A standard deviation of
# 0.5 is a precision of $1/0.5^2 = 4$, not 2. We write $\alpha$ for the prior's precision and
# $\beta$ for the noise's. A precision *matrix* is the inverse of a covariance matrix.
#
# See [Lecture 01, Precision](../lectures/01_probability.ipynb#Precision).

# %% [markdown]
# ## Predictive distribution
#
# The distribution of a new target, found by averaging over all the weights that the posterior
# allows. Its mean is $\mathbf{m}_N^\top\boldsymbol{\phi}_*$, and its variance is
# $1/\beta + \boldsymbol{\phi}_*^\top\mathbf{S}_N\boldsymbol{\phi}_*$: the noise, plus the doubt
# about the curve. The band for the curve leaves out the noise, and is too narrow for new points.
#
# See
# [Lecture 06, Averaging over the weights](../lectures/06_predictive.ipynb#Averaging-over-the-weights).

# %% [markdown]
# ## Prior
#
# The distribution of the unknowns before the present data are used. Our usual one is
# $\mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1}\mathbf{I})$, which expects each weight to be
# within about $2/\sqrt{\alpha}$ of zero. The same numbers mean different things in different units,
# so draw some curves from a prior before you trust it.
#
# See [Lecture 02, Reversing the condition](../lectures/02_bayes_rule.ipynb#Reversing-the-condition)
# and
# [Lecture 05, The prior as a family of curves](../lectures/05_posterior.ipynb#The-prior-as-a-family-of-curves).

# %% [markdown]
# ## QR factorisation
#
# Writing a matrix as a product $\mathbf{Q}\mathbf{R}$, where the columns of $\mathbf{Q}$ are
# perpendicular and of length 1, and $\mathbf{R}$ is upper triangular. It solves least squares
# without forming $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$, and so loses fewer digits to rounding.
# The fit is the same one; only the arithmetic differs.
#
# See [Lecture 09, The triangular factor](../lectures/09_big_data.ipynb#The-triangular-factor).

# %% [markdown]
# ## R-hat
#
# The statistic $\hat R$, which compares the spread of several chains together with the spread within one. A value above 1.01 suggests that they do not yet agree. A value near 1 does not prove that they are right.
# See [Lecture 15, Checking the chains](../lectures/15_sampling.ipynb#Checking-the-chains).

# %% [markdown]
# ## Random variable
#
# A number that depends on the outcome of an experiment, such as the total of two dice. We write a
# capital $X$ for the variable and a small $x$ for a value that it may take. "Random" does not mean
# that all its values are equally likely.
#
# See [Lecture 01, Random variables](../lectures/01_probability.ipynb#Random-variables).

# %% [markdown]
# ## Rank
#
# The largest number of a matrix's columns that can be chosen with none a combination of the others.
# Columns for a length in metres and the same length in centimetres have rank 1 between them. If
# $\boldsymbol{\Phi}$ has rank below $M$, [least squares](#Least-squares) has no single answer,
# however many rows there are.
#
# See [Primer, Rank](../lectures/A_maths_primer.ipynb#Rank) and
# [Lecture 04, When there is no single answer](../lectures/04_design_matrix.ipynb#When-there-is-no-single-answer).

# %% [markdown]
# ## Residual
#
# A measured target minus the fitted curve's height there: $r_n = t_n - y_n$. A target of 5 and a
# fit of 4.2 leave a residual of 0.8. Residuals are not the [noise](#Noise) itself, and tend to be
# smaller, because the fit has moved towards the points.
#
# See
# [Lecture 04, The geometry of least squares](../lectures/04_design_matrix.ipynb#The-geometry-of-least-squares)
# and
# [Lecture 10, Residuals and leverage](../lectures/10_model_checking.ipynb#Residuals-and-leverage).

# %% [markdown]
# ## Ridge regression
#
# Least squares with a penalty on large weights: it minimises
# $\lVert\mathbf{t} - \boldsymbol{\Phi}\mathbf{w}\rVert^2 + \lambda\lVert\mathbf{w}\rVert^2$. With
# $\lambda = \alpha/\beta$, its answer is the posterior mean under our usual prior. It gives that
# one curve only, without the posterior's uncertainty. Adding such a penalty is called
# *regularisation*.
#
# See
# [Lecture 05, MAP and ridge regression](../lectures/05_posterior.ipynb#MAP-and-ridge-regression).

# %% [markdown]
# ## Sample space
#
# The set $\Omega$ of all the possible outcomes of an experiment, of which exactly one happens. For
# two dice it holds 36 ordered pairs. It is not a sample of data, and its outcomes need not be
# equally likely.
#
# See [Lecture 01, Outcomes and events](../lectures/01_probability.ipynb#Outcomes-and-events).

# %% [markdown]
# ## Sampling distribution
#
# The distribution of an estimate over imagined repeats of the experiment, with the true parameter
# held fixed. The share of heads in two fair tosses is 0, $1/2$ or 1, with probabilities $1/4$,
# $1/2$ and $1/4$. A [posterior](#Posterior) works the other way round: it holds the data fixed and
# spreads over the parameter.
#
# See
# [Lecture 03, The frequentist view](../lectures/03_maximum_likelihood.ipynb#The-frequentist-view).

# %% [markdown]
# ## Separation
#
# Yes-or-no data are separated when some weights put every case on the right side of one half. Larger
# weights then always fit better, so the [likelihood](#Likelihood) has no peak. A Gaussian prior gives
# the posterior one.
#
# See [Lecture 16, Where Laplace fails](../lectures/16_classification.ipynb#Where-Laplace-fails).

# %% [markdown]
# ## Shrinkage
#
# The pull of an estimate towards the prior's mean, which is usually zero. If the data alone say 4,
# and a prior at 0 is just as precise, the posterior mean is 2. It often improves predictions when
# data are few, but a shrunken weight can understate a relationship that is really there.
#
# See
# [Lecture 05, MAP and ridge regression](../lectures/05_posterior.ipynb#MAP-and-ridge-regression)
# and
# [Lecture 08, Shrink to predict, not to report](../lectures/08_unknown_noise.ipynb#Shrink-to-predict,-not-to-report).

# %% [markdown]
# ## Simpson's paradox
#
# A slope that has one sign within every group, and the other sign when the groups are put together.
# Penguins' bill depth has a slope on length of 0.200 within species, and −0.085 overall.
#
# See [Lecture 13, A slope that changes sign](../lectures/13_reading_weights.ipynb#A-slope-that-changes-sign).

# %% [markdown]
# ## Smoothing
#
# Estimating a drifting weight at a past time from all the targets, later ones included. It runs
# backwards through the results of the [Kalman filter](#Kalman-filter). Since it has seen the future,
# it must not be used to score forecasts.
#
# See [Lecture 17, Smoothing](../lectures/17_drifting_weights.ipynb#Smoothing).

# %% [markdown]
# ## Standard deviation
#
# The square root of the [variance](#Variance): a typical distance from the mean, in the same units
# as the quantity itself. We shorten it to "sd". Standard deviations do not add: independent parts
# with sds of 3 and 4 have a sum whose sd is $\sqrt{9 + 16} = 5$.
#
# See [Lecture 01, Mean and variance](../lectures/01_probability.ipynb#Mean-and-variance).

# %% [markdown]
# ## Standard error
#
# The standard deviation of an *estimate* over repeated experiments. For the mean of $N$ independent
# measurements it is $\sigma/\sqrt{N}$, so four times the data halve it. Keep it apart from
# $\sigma$, the spread of single measurements, which does not shrink.
#
# See
# [Lecture 03, The frequentist view](../lectures/03_maximum_likelihood.ipynb#The-frequentist-view).

# %% [markdown]
# ## Student-t
#
# A bell-shaped distribution with heavier tails than a Gaussian, which arises when the size of the
# noise is itself uncertain. It has a centre, a scale $s_*$ and $\nu$
# [degrees of freedom](#Degrees-of-freedom), and approaches a Gaussian as $\nu$ grows. The scale is
# not its standard deviation, which is $s_*\sqrt{\nu/(\nu - 2)}$ when $\nu > 2$.
#
# See
# [Lecture 08, The Student-t predictive](../lectures/08_unknown_noise.ipynb#The-Student-t-predictive).

# %% [markdown]
# ## Sufficient statistics
#
# A few summaries that hold all that the likelihood needs from the data. For our model they are $N$,
# $\boldsymbol{\Phi}^\top\boldsymbol{\Phi}$, $\boldsymbol{\Phi}^\top\mathbf{t}$ and
# $\mathbf{t}^\top\mathbf{t}$, whose sizes do not grow with the number of rows. They suffice for
# fitting the model, but checking it needs the rows.
#
# See [Lecture 09, Sufficient statistics](../lectures/09_big_data.ipynb#Sufficient-statistics).

# %% [markdown]
# ## Target
#
# The measured quantity $t$ that we want to predict from an input $x$, such as a penguin's mass from
# its flipper length. Many books call it $y$, or the *response*. Here $y$ is the height of the
# curve, and $t$ is that height plus [noise](#Noise).
#
# See [Lecture 04, The noise model](../lectures/04_design_matrix.ipynb#The-noise-model).

# %% [markdown]
# ## Variance
#
# The average squared distance from the mean: $\operatorname{var}[X] = \mathbb{E}[(X - \mu)^2]$. Its
# units are the square of those of $X$, so doubling $X$ multiplies the variance by four. The
# variances of independent quantities add, even when one quantity is subtracted from the other.
#
# See [Lecture 01, Mean and variance](../lectures/01_probability.ipynb#Mean-and-variance) and
# [Lecture 02, The variance of a sum](../lectures/02_bayes_rule.ipynb#The-variance-of-a-sum).

# %% [markdown]
# ## Weights
#
# The unknown numbers $\mathbf{w}$ that multiply the basis functions, also called coefficients or
# parameters. In the line $y = w_0 + w_1x$ they are the intercept and the slope. A weight's size
# depends on its column's units, so a large one need not be important. Nor does a weight say what
# changing the input would *cause*.
#
# See [Lecture 04, Basis functions](../lectures/04_design_matrix.ipynb#Basis-functions).

# %% [markdown]
# ## Symbols
#
# Bold small letters are vectors, and bold capitals are matrices. A star marks a new case, as in
# $x_*$, and the subscripts $0$ and $N$ on a distribution's parameters mean before and after the
# data. The last column gives the lecture in which to look; A is the maths primer.
#
# | Symbol | In code | Meaning | See |
# |:--|:--|:--|:--|
# | $P$, $p$ | | a probability; a [density](#Density) | 01 |
# | $\Omega$, $\omega$ | | the [sample space](#Sample-space); one outcome | 01 |
# | $\mathbb{E}$, $\operatorname{var}$, $\operatorname{cov}$ | | [expectation](#Expectation), [variance](#Variance), [covariance](#Covariance) | 01, 02 |
# | $\mu$ | | a mean, or the centre of a bump | 01, 04 |
# | $\mathcal{N}(x \mid \mu, \sigma^2)$ | | a [Gaussian](#Gaussian) density, with its mean and variance | 01 |
# | $\sim$ | | "is distributed as" | 06 |
# | $D$ | | the data | 02 |
# | $N_H$ | | the number of heads in $N$ tosses | 03 |
# | $a$, $b$ | | the two parameters of a beta or gamma distribution | 03, 08 |
# | $N$, $M$ | `N`, `M` | the number of points, and of weights | 04 |
# | $x$, $t$ | `x`, `t` | an input, and its [target](#Target) | 04 |
# | $y$ | | the curve's height, without noise | 04 |
# | $\mathbf{w}$ | `w` | the [weights](#Weights); plain $w$ is a single unknown | 04 |
# | $\boldsymbol{\phi}(x)$, $\boldsymbol{\phi}_n$ | `phi` | all the basis functions at $x$, or at $x_n$ | 04 |
# | $\boldsymbol{\Phi}$ | `Phi` | the [design matrix](#Design-matrix), $N \times M$ | 04 |
# | $\epsilon$ | | the [noise](#Noise) | 04 |
# | $\sigma$, $\sigma_n$ | `sigma` | the noise's standard deviation; that of one point | 04, 10 |
# | $\beta$ | `beta` | the noise's [precision](#Precision), $1/\sigma^2$ | 04 |
# | $s$ | | the width of a basis function | 04 |
# | $r_n$, RSS | | a [residual](#Residual); the sum of their squares | 04 |
# | $E_D$, $E_W$ | | half the sum of squared errors; half the sum of squared weights | 04, 05 |
# | $\alpha$ | `alpha` | the prior's precision | 05 |
# | $\mathbf{m}_0$, $\mathbf{S}_0$ | `m_0`, `S_0` | the prior's mean and covariance | 05 |
# | $\mathbf{m}_N$, $\mathbf{S}_N$ | `m_N`, `S_N` | the posterior's mean and covariance; its precision is $\mathbf{S}_N^{-1}$ | 05 |
# | $\lambda$ | | the ridge penalty, $\alpha/\beta$ | 05 |
# | $x_*$, $t_*$ | `x_new`, `t_new` | a new input, and its target | 06 |
# | $\sigma_N(x_*)$ | `pred.std` | the predictive standard deviation | 06 |
# | $q$ | | an interval's multiplier, such as 1.96 | 03 |
# | $\mathbf{C}$ | `C` | the targets' covariance under the prior | 07 |
# | $\lambda_j$ | | an [eigenvalue](#Eigenvalue) | A, 07 |
# | $\gamma$ | `gamma` | the [effective number of parameters](#Effective-number-of-parameters) | 07 |
# | $Q$ | | the total misfit, to the data and to the prior | 07, 08 |
# | $\mathbf{V}_0$, $\mathbf{V}_N$ | | the weights' covariance divided by $\sigma^2$ | 08 |
# | $\nu$, $s_*$ | | a [Student-t](#Student-t)'s degrees of freedom, and its scale | 08 |
# | $\tau$ | `tau` | a prior standard deviation shared by many weights | 08, 12 |
# | $\kappa(\boldsymbol{\Phi})$ | | the [condition number](#Condition-number) | 09 |
# | $\mathbf{Q}$, $\mathbf{R}$ | | the factors of a [QR factorisation](#QR-factorisation) | 09 |
# | $h_n$ | | a point's [leverage](#Leverage) | 10 |
# | $e_n$, $z_n$ | | a [leave-one-out](#Leave-one-out) error; the same, standardised | 10 |
# | $k(x, x')$, $\mathbf{K}$ | | a [kernel](#Kernel); its matrix at the training inputs | 11 |
# | $\ell$, $\Delta$ | `ell` | a kernel's length scale; the spacing of bumps | 11 |
# | $k_\text{eq}$ | | the equivalent kernel | 11 |
# | $\mathbf{A}$, $\mathbf{b}$ | | any matrix and any vector, in a general rule | A |
# | $\mathbf{I}$ | `np.eye(M)` | the identity matrix | A |
# | $\mathbf{A}^\top$ | `A.T` | the transpose | A |
# | $\lvert\mathbf{A}\rvert$, $\lVert\mathbf{b}\rVert$ | | a determinant; a vector's length | A |
# | $\ln$ | `np.log` | the natural logarithm | 00 |
#
# Two letters do a second job, which their lectures point out: $y$ is a transformed target in 10, and
# $a$ is a kernel's amplitude in 11.
#
# Other sources use these letters differently. In particular, scikit-learn's `BayesianRidge` calls
# our $\alpha$ `lambda_`, and our $\beta$ `alpha_`.
#
# Part III needs more letters than are free, so some have a meaning of their own in one lecture.
#
# | Symbol | In code | Meaning | See |
# |:--|:--|:--|:--|
# | $z$, $\mathbf{Z}$ | `z`, `Z` | a further input; all the other columns | 13 |
# | $w_x$, $w_z$ | | the weights of the inputs $x$ and $z$ | 13 |
# | $\mathbf{u}$ | `u` | a column's leftover: its residual, when fitted to the other columns | 13 |
# | $\rho$ | `rho` | a correlation | 13 |
# | $d$ | `d` | the slope of an omitted input on one that is kept | 13 |
# | $J$, $n_j$ | `J` | the number of groups; the rows in group $j$ | 14 |
# | $t_j$, $\sigma_j$ | `t`, `sigma` | a group's estimate, and its standard error | 14 |
# | $\theta_j$, $u_j$ | `theta` | a group's true effect; its offset from the common mean | 14 |
# | $\mu$, $\tau$ | `mu`, `tau` | the mean and standard deviation of the groups' true effects | 14 |
# | $v_j$, $B_j$ | `v`, `B` | an estimate's variance about $\mu$; its pooling factor | 14 |
# | $g$ | `g` | a prior variance divided by the noise's, $\tau^2/\sigma^2$ | 08, 14 |
# | $u_n$ | `u` | the factor on one point's precision, under Student-t noise | 10, 15 |
# | $L$, $L_\text{eff}$ | `L` | the number of draws; their effective sample size | 15 |
# | $w^{(l)}$, $w'$ | | draw number $l$; a proposal | 15 |
# | $\tilde p$ | | likelihood times prior, not normalised | 15 |
# | $\delta$ | `step` | the size of a Metropolis step (in 11, a remainder) | 15 |
# | $\hat R$, $W$, $B$ | `r_hat`, `W`, `B` | the agreement of chains; the variance within them, and that of their means | 15 |
# | $\rho_k$ | `rho` | the autocorrelation of draws $k$ steps apart | 15 |
# | $\eta_j$ | `eta` | a group's distance from $\mu$, in units of $\tau$ | 15 |
# | $g(y)$ | `g` | the logistic function, of the [log-odds](#Log-odds) $y$ | 16 |
# | $\mu_n$ | `mu` | a yes-or-no target's mean: the probability that it is 1 | 16 |
# | $\beta_n$, $\mathbf{B}$ | `beta` | a case's precision, $\mu_n(1 - \mu_n)$; their diagonal matrix | 16 |
# | $\mathbf{H}$ | `H` | the log posterior's curvature | 16 |
# | $\tilde t_n$ | `working` | a working target | 16 |
# | $L$ | | a loss | 16 |
# | $w_n$, $v_n$ | | a drifting weight at time $n$; the step that led to it | 17 |
# | $\tau$, $\boldsymbol{\Sigma}$ | `tau`, `Sigma` | a step's standard deviation; the covariance of a step in several weights | 12, 17 |
# | $S_n^-$ | `S_before` | a weight's variance after the drift, before $t_n$ is seen | 17 |
# | $e_n$, $c_n$ | `e`, `c` | a one-step forecast's error, and its variance | 17 |
# | $g_n$, $J_n$ | `g`, `J` | the filter's [gain](#Gain); the smoother's backward gain | 17 |
# | $\tilde m_n$, $\tilde S_n$ | `m_all`, `S_all` | a [smoothed](#Smoothing) mean and variance | 17 |
