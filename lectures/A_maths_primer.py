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
# # A · Maths primer
#
# **The linear algebra that the lectures use, in seven short sections.**
#
# *About 40 minutes, or 5 for one section.*

# %% [markdown] slideshow={"slide_type": "notes"}
# Read a section when a lecture sends you to it. We assume matrix products and ordinary derivatives.
# Vectors are columns, weights are counted from 0, and $\mathbf{I}$ is the identity matrix, which
# has ones on its diagonal and leaves every vector unchanged. Run the next cell first: it defines
# the small examples that all the sections share. In a general rule, $\mathbf{A}$ and $\mathbf{B}$
# stand for any matrices of suitable shapes.

# %% slideshow={"slide_type": "skip"}
import numpy as np

from blrcourse.figures import maths_primer as figures

Phi = np.array([[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])  # N = 3 rows, M = 2 columns
A = np.array([[2.0, 1.0], [1.0, 2.0]])
C = np.array([[1.0, 1.0], [1.0, 1.0]])
b = np.array([3.0, 0.0])
w = np.array([2.0, 3.0])

# %% [markdown] slideshow={"slide_type": "subslide"}
# The examples are
#
# $$
# \boldsymbol{\Phi} = \begin{bmatrix} 1 & 0 \\ 1 & 1 \\ 0 & 1 \end{bmatrix}, \quad
# \mathbf{A} = \begin{bmatrix} 2 & 1 \\ 1 & 2 \end{bmatrix}, \quad
# \mathbf{C} = \begin{bmatrix} 1 & 1 \\ 1 & 1 \end{bmatrix}, \quad
# \mathbf{b} = \begin{bmatrix} 3 \\ 0 \end{bmatrix}.
# $$

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Transposes and products
#
# The **transpose** turns rows into columns: $(\mathbf{A}^\top)_{ij} = A_{ji}$. A matrix is
# **symmetric** if $\mathbf{A}^\top = \mathbf{A}$.
#
# A row times a column is one number, the **dot product**:
#
# $$
# \mathbf{b}^\top \mathbf{w} = \sum_j b_j w_j = \mathbf{w}^\top \mathbf{b}.
# $$
#
# The squared length of $\mathbf{w}$ is $\|\mathbf{w}\|^2 = \mathbf{w}^\top \mathbf{w}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# Vectors whose dot product is zero are at right angles, or *orthogonal*. A column times a row,
# $\mathbf{b}\mathbf{w}^\top$, is quite different: it is the matrix with entries $b_i w_j$, the
# *outer product*. In NumPy `.T` does nothing to a flat vector, so write `b @ w` for the first and
# `np.outer(b, w)` for the second.

# %% [markdown] slideshow={"slide_type": "subslide"}
# Transposing a product reverses its order:
#
# $$
# (\mathbf{A}\mathbf{B})^\top = \mathbf{B}^\top \mathbf{A}^\top.
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# So a sum of squares can be written with one matrix in the middle:
#
# $$
# \|\boldsymbol{\Phi}\mathbf{w}\|^2
# = (\boldsymbol{\Phi}\mathbf{w})^\top \boldsymbol{\Phi}\mathbf{w}
# = \mathbf{w}^\top \boldsymbol{\Phi}^\top \boldsymbol{\Phi} \, \mathbf{w}.
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The rule holds because entry $(i, j)$ of either side is $\sum_k A_{jk} B_{ki}$. It also shows that
# $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$ is its own transpose, so is symmetric. For our
# $\boldsymbol{\Phi}$, that matrix is $\mathbf{A}$. In a product you may move the brackets, but not
# in general change the order.

# %% slideshow={"slide_type": "skip"}
print(Phi.T @ Phi)
print(f"{np.sum((Phi @ w) ** 2):.0f} = {w @ Phi.T @ Phi @ w:.0f}")


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Gradients
#
# To minimise a function $f$ of several weights, we need its slope along each.
#
# The *partial derivative* $\partial f / \partial w_k$ is the ordinary derivative in $w_k$, with the
# other weights held fixed.
#
# The **gradient** $\nabla f$ is the vector of them all. It points uphill, and is zero at a minimum.

# %% [markdown] slideshow={"slide_type": "subslide"}
# **A linear form**, $\mathbf{b}^\top \mathbf{w} = \sum_j b_j w_j$. Only the term $b_k w_k$ contains
# $w_k$, and its derivative is $b_k$. So
#
# $$
# \nabla (\mathbf{b}^\top \mathbf{w}) = \mathbf{b}.
# $$

# %% [markdown] slideshow={"slide_type": "subslide"}
# **A quadratic form**, $\mathbf{w}^\top \mathbf{A} \mathbf{w} = \sum_i \sum_j w_i A_{ij} w_j$. Here
# $w_k$ appears when $i = k$ and when $j = k$, so the product rule gives
#
# $$
# \frac{\partial}{\partial w_k} \mathbf{w}^\top \mathbf{A} \mathbf{w}
# = \sum_j A_{kj} w_j + \sum_i w_i A_{ik}.
# $$

# %% [markdown] slideshow={"slide_type": "fragment"}
# These are entry $k$ of $\mathbf{A}\mathbf{w}$ and of $\mathbf{A}^\top \mathbf{w}$. For a symmetric
# $\mathbf{A}$ they are equal:
#
# $$
# \nabla (\mathbf{w}^\top \mathbf{A} \mathbf{w}) = 2 \mathbf{A} \mathbf{w}.
# $$

# %% [markdown] slideshow={"slide_type": "subslide"}
# The functions that we minimise have one term of each kind:
#
# $$
# f(\mathbf{w}) = \tfrac{1}{2} \mathbf{w}^\top \mathbf{A} \mathbf{w} - \mathbf{b}^\top \mathbf{w},
# \qquad \nabla f = \mathbf{A}\mathbf{w} - \mathbf{b}.
# $$
#
# So the gradient vanishes where $\mathbf{A}\mathbf{w} = \mathbf{b}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# Compare $\frac{1}{2} a w^2 - bw$, whose derivative is $aw - b$. You can check any gradient by
# nudging each weight in turn and measuring the slope.

# %% slideshow={"slide_type": "skip"}
def f(w):
    return w @ A @ w / 2 - b @ w


h = 1e-5
slopes = np.array([(f(w + step) - f(w - step)) / (2 * h) for step in h * np.eye(2)])
print("measured:", slopes.round(4), " formula:", A @ w - b)

# %% slideshow={"slide_type": "subslide"}
figures.gradient(A, b)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Inverse
#
# The **inverse** of a square matrix undoes it:
# $\mathbf{A}^{-1} \mathbf{A} = \mathbf{A} \mathbf{A}^{-1} = \mathbf{I}$.
#
# So $\mathbf{A}\mathbf{w} = \mathbf{b}$ has the one solution
# $\mathbf{w} = \mathbf{A}^{-1} \mathbf{b}$. For two rows,
#
# $$
# \begin{bmatrix} p & q \\ r & s \end{bmatrix}^{-1}
# = \frac{1}{ps - qr} \begin{bmatrix} s & -q \\ -r & p \end{bmatrix}.
# $$
#
# A matrix with no inverse is **singular**.

# %% [markdown] slideshow={"slide_type": "subslide"}
# In NumPy, `inv` forms the inverse, and `solve` finds $\mathbf{w}$ without it.

# %% slideshow={"slide_type": "-"}
print(np.linalg.inv(A).round(3))
print(np.linalg.solve(A, b).round(3))  # the w for which A @ w equals b

# %% [markdown] slideshow={"slide_type": "notes"}
# Where a formula says $\mathbf{A}^{-1} \mathbf{b}$, use `solve`, which is quicker and usually more
# accurate than forming the inverse. Never write `1 / A`: it takes the reciprocal of each entry,
# which is another matrix altogether.
#
# To undo two steps, undo the last first:
# $(\mathbf{A}\mathbf{B})^{-1} = \mathbf{B}^{-1} \mathbf{A}^{-1}$. Transposing
# $\mathbf{A} \mathbf{A}^{-1} = \mathbf{I}$ shows that $(\mathbf{A}^{-1})^\top$ is the inverse of
# $\mathbf{A}^\top$, so a symmetric matrix has a symmetric inverse. Sums have no such rule:
# $(\mathbf{A} + \mathbf{B})^{-1}$ is not $\mathbf{A}^{-1} + \mathbf{B}^{-1}$, even for numbers.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Rank
#
# $\boldsymbol{\Phi}\mathbf{w}$ is a mixture of the columns of $\boldsymbol{\Phi}$, with $w_j$ the
# amount of column $j$.
#
# Columns are **linearly independent** if none is a mixture of the others: then
# $\boldsymbol{\Phi}\mathbf{v} = \mathbf{0}$ only for $\mathbf{v} = \mathbf{0}$.
#
# The **rank** is the largest number of independent columns that we can pick.

# %% slideshow={"slide_type": "fragment"}
redundant = np.column_stack([Phi, Phi[:, 0] + Phi[:, 1]])
print(np.linalg.matrix_rank(Phi), np.linalg.matrix_rank(redundant))

# %% [markdown] slideshow={"slide_type": "notes"}
# The third column is the sum of the first two, so the rank stays at 2. This matters because some
# non-zero $\mathbf{v}$, here $(1, 1, -1)$, now gives $\boldsymbol{\Phi}\mathbf{v} = \mathbf{0}$.
# The weights $\mathbf{w}$ and $\mathbf{w} + \mathbf{v}$ then give the same result, and no data can
# tell them apart.

# %% slideshow={"slide_type": "skip"}
print(redundant @ [2, 3, 0], redundant @ [3, 4, -1])

# %% [markdown] slideshow={"slide_type": "subslide"}
# A square matrix has an inverse exactly when its columns are independent.
#
# For $\boldsymbol{\Phi}$ with $N$ rows and $M$ columns, $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$
# has an inverse exactly when $\boldsymbol{\Phi}$ has rank $M$.
#
# The rank cannot exceed $N$, so this needs $N \ge M$.

# %% [markdown] slideshow={"slide_type": "notes"}
# The second statement follows from the first, because the two matrices send the same vectors to
# zero. If $\boldsymbol{\Phi}\mathbf{v} = \mathbf{0}$, then
# $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}\mathbf{v} = \mathbf{0}$. Conversely, multiplying the
# latter by $\mathbf{v}^\top$ gives $\|\boldsymbol{\Phi}\mathbf{v}\|^2 = 0$, and only the zero
# vector has no length. The limit of $N$ arises because each column has $N$ entries, and $N$
# dimensions have room for only $N$ independent directions.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Determinant
#
# A square matrix turns the unit square into a parallelogram. The **determinant**, $\det \mathbf{A}$
# or $|\mathbf{A}|$, is its area, with a minus sign if the square was flipped over.
#
# $$
# \det \begin{bmatrix} p & q \\ r & s \end{bmatrix} = ps - qr
# $$
#
# It is zero exactly when the matrix is singular.

# %% slideshow={"slide_type": "subslide"}
figures.areas(A, C)

# %% [markdown] slideshow={"slide_type": "subslide"}
# In $M$ dimensions, area becomes volume. Successive stretches multiply, so
#
# $$
# |\mathbf{A}\mathbf{B}| = |\mathbf{A}| \, |\mathbf{B}|, \qquad
# |\mathbf{A}^{-1}| = 1 / |\mathbf{A}|, \qquad
# |c \mathbf{A}| = c^M |\mathbf{A}|.
# $$

# %% [markdown] slideshow={"slide_type": "notes"}
# The number $c$ gets the power $M$ because it stretches all $M$ directions. Transposing leaves a
# determinant unchanged, and that of a *triangular* matrix, which is zero on one side of its
# diagonal, is the product of its diagonal. We need determinants because a density that is spread
# over more volume must be lower. Such products soon become too small or too large for a computer,
# so ask `slogdet` for the sign and the logarithm.

# %% slideshow={"slide_type": "skip"}
print(f"det A = {np.linalg.det(A):.0f}")
small = 0.01 * np.eye(200)  # its determinant is 10 to the power -400
print(f"det gives {np.linalg.det(small):g}; its logarithm is {np.linalg.slogdet(small)[1]:.1f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Positive definite matrices
#
# The parabola $aw^2$ has a single lowest point if $a > 0$. What is the condition for a matrix?
#
# A symmetric $\mathbf{A}$ is **positive definite** if
#
# $$
# \mathbf{w}^\top \mathbf{A} \mathbf{w} > 0 \quad \text{for every } \mathbf{w} \ne \mathbf{0}.
# $$
#
# With $\ge$ in place of $>$, it is positive **semi-definite**.

# %% slideshow={"slide_type": "subslide"}
figures.bowls(A, C)

# %% [markdown] slideshow={"slide_type": "notes"}
# Positive entries are not enough: those of $\mathbf{C}$ are all 1, yet its form $(w_0 + w_1)^2$ is
# zero along a whole line. A positive definite matrix always has an inverse, since
# $\mathbf{A}\mathbf{v} = \mathbf{0}$ would make $\mathbf{v}^\top \mathbf{A} \mathbf{v}$ zero. The
# inverse is positive definite too: with $\mathbf{w} = \mathbf{A}\mathbf{v}$, we have
# $\mathbf{w}^\top \mathbf{A}^{-1} \mathbf{w} = \mathbf{v}^\top \mathbf{A} \mathbf{v}$.

# %% [markdown] slideshow={"slide_type": "subslide"}
# $\boldsymbol{\Phi}^\top \boldsymbol{\Phi}$ is at least semi-definite, because its form is
# $\|\boldsymbol{\Phi}\mathbf{w}\|^2$.

# %% [markdown] slideshow={"slide_type": "fragment"}
# For positive numbers $\alpha$ and $\beta$, and any $\mathbf{w} \ne \mathbf{0}$,
#
# $$
# \mathbf{w}^\top (\alpha \mathbf{I} + \beta \boldsymbol{\Phi}^\top \boldsymbol{\Phi}) \mathbf{w}
# = \alpha \|\mathbf{w}\|^2 + \beta \|\boldsymbol{\Phi}\mathbf{w}\|^2 > 0.
# $$
#
# So this matrix has an inverse, whatever the rank of $\boldsymbol{\Phi}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# That is why the posterior of [lecture 05](05_posterior.ipynb) exists even with fewer points than
# weights.

# %% [markdown] slideshow={"slide_type": "subslide"}
# A positive number has a square root. A positive definite matrix has a **Cholesky factor**
# $\mathbf{L}$, which is *lower triangular* (zero above its diagonal), with
# $\mathbf{L}\mathbf{L}^\top = \mathbf{A}$.

# %% slideshow={"slide_type": "fragment"}
L = np.linalg.cholesky(A)
print(L.round(3))
print(np.allclose(L @ L.T, A))

# %% [markdown] slideshow={"slide_type": "notes"}
# This is also the practical test: `cholesky` raises an error for a symmetric matrix that is not
# positive definite.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Eigenvalues
#
# A matrix turns most vectors. An **eigenvector** $\mathbf{u} \ne \mathbf{0}$ is only scaled, by its
# **eigenvalue** $\lambda$:
#
# $$
# \mathbf{A}\mathbf{u} = \lambda \mathbf{u}.
# $$
#
# Our $\mathbf{A}$ leaves $(1, -1)$ as it is, and sends $(1, 1)$ to $(3, 3)$. Its eigenvalues are 1
# and 3.

# %% [markdown] slideshow={"slide_type": "subslide"}
# A symmetric $M \times M$ matrix has $M$ orthogonal eigenvectors of length 1. Make them the columns
# of $\mathbf{U}$, and put the eigenvalues on the diagonal of $\boldsymbol{\Lambda}$:
#
# $$
# \mathbf{A} = \mathbf{U} \boldsymbol{\Lambda} \mathbf{U}^\top.
# $$

# %% slideshow={"slide_type": "fragment"}
lam, U = np.linalg.eigh(A)  # eigh is for symmetric matrices
print(lam.round(3), np.allclose(U @ np.diag(lam) @ U.T, A))

# %% [markdown] slideshow={"slide_type": "notes"}
# This is the *spectral theorem*, which we take on trust. The columns of $\mathbf{U}$ are orthogonal
# and of length 1, so $\mathbf{U}^\top \mathbf{U} = \mathbf{I}$. Read the product from the right:
# $\mathbf{z} = \mathbf{U}^\top \mathbf{w}$ gives the coordinates of $\mathbf{w}$ along the
# eigenvectors, $\boldsymbol{\Lambda}$ scales each one, and $\mathbf{U}$ turns back to the original
# axes. In those coordinates the quadratic form is
# $\mathbf{z}^\top \boldsymbol{\Lambda} \mathbf{z} = \sum_j \lambda_j z_j^2$, a sum of separate
# parabolas. Along eigenvector $j$ it reaches 1 at the distance $1/\sqrt{\lambda_j}$.

# %% slideshow={"slide_type": "subslide"}
figures.ellipse_axes(A)

# %% [markdown] slideshow={"slide_type": "subslide"}
# For a symmetric $\mathbf{A}$, the eigenvalues answer our earlier questions.
#
# | Question | Answer |
# |---|---|
# | rank | the number of non-zero $\lambda_j$ |
# | determinant | the product of the $\lambda_j$ |
# | positive definite? | if every $\lambda_j > 0$ |
# | eigenvalues of $\mathbf{A}^{-1}$ | $1/\lambda_j$ |
# | eigenvalues of $\alpha \mathbf{I} + \beta \mathbf{A}$ | $\alpha + \beta \lambda_j$ |

# %% [markdown] slideshow={"slide_type": "notes"}
# Each row comes from treating the matrix as $M$ separate stretches. For the last,
# $(\alpha \mathbf{I} + \beta \mathbf{A}) \mathbf{u} = \alpha \mathbf{u} + \beta \lambda \mathbf{u}$,
# so the eigenvectors stay as they were.

# %% slideshow={"slide_type": "skip"}
alpha, beta = 2, 25
print(np.allclose(lam.prod(), np.linalg.det(A)))
print(np.linalg.eigvalsh(alpha * np.eye(2) + beta * A).round(3), (alpha + beta * lam).round(3))

# %% [markdown] slideshow={"slide_type": "notes"}
# For a positive definite matrix, the largest eigenvalue divided by the smallest is the *condition
# number*, here 3. A large one means a long, thin ellipse and a nearly singular matrix. If it is
# $10^k$, solving $\mathbf{A}\mathbf{w} = \mathbf{b}$ can lose about $k$ of the computer's 16
# digits.
#
# **Back to:** [04 · The design matrix](04_design_matrix.ipynb) or
# [05 · The posterior](05_posterior.ipynb).
