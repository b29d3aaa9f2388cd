\name{tccq_builtins}
\alias{tccq_builtins}
\title{The Functions That the Compiler Knows}
\description{Lists the functions of R that compiled code may call.}
\usage{tccq_builtins()}
\value{
A data frame with the columns
\item{name, package, family}{which function it is.}
\item{kind}{\code{"core"}, \code{"primitive"} and \code{"prelude"} are compiled; for
  \code{"delegated"}, R's own function does the work.}
\item{scalar}{the C function behind a primitive.}
\item{returns, forms, flags}{its result type, typical calls and properties, for test generators.}
}
\examples{
table(tccq_builtins()$kind)
}
