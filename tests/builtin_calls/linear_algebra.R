# Products, solvers and decompositions.
mat1 %*% mat2
crossprod(mat)
crossprod(mat1, mat2)
tcrossprod(mat)
tcrossprod(mat1, mat2)
solve(mat)
solve(mat1, mat2)
solve(mat, tol = 0.1)
det(mat)
chol(mat)
chol2inv(mat)
backsolve(mat1, mat2, transpose = flag)
forwardsolve(mat1, mat2)
backsolve(big1, big2, k = 2)
big1 %*% big2
crossprod(big)
solve(big)
det(big)
chol(big)
svd(mat)$d
eigen(mat)$values
qr.solve(big, 1:30)
norm(mat)
kronecker(mat1, mat2)
determinant(mat)$modulus
crossprod(big1, big2)
tcrossprod(big)
tcrossprod(big1, big2)
crossprod(big, big[, 1])
