\name{declare}
\alias{declare}
\title{State Types for the Compiler}
\description{
Does nothing when it is interpreted. \code{\link{tccq_compile}} reads its arguments. On versions of
R that have \code{declare} in the base package, this is that function.
}
\usage{declare(...)}
\arguments{\item{...}{declarations, which are not evaluated, or one \code{\{} block of them.}}
\details{
\describe{
\item{\code{type(x = double(n), m = integer(3, NA))}}{gives the type and sizes of arguments or
  local variables. \code{double(1)} and \code{double()} are scalars, \code{NA} is any size, a name
  ties sizes together, and a size may be computed, as in \code{double(n + 2)}.}
\item{\code{parallel()}}{says that the iterations of the next loop are independent.}
\item{\code{extern(...)}}{gives the signatures of C functions; see \code{\link{tccq_library}}.}
}
An argument that breaks its declaration is an error in the compiled function.
}
\value{\code{NULL}, invisibly.}
\examples{
midpoints <- function(x) {
  declare(type(x = double(NA)))
  (x[-1] + x[-length(x)]) / 2
}
tccq_compile(midpoints)(c(1, 2, 4))
}
