\name{tccq_library}
\alias{tccq_library}
\title{C Code for Compiled Functions to Call}
\description{Supplies the C functions that \code{declare(extern(...))} names.}
\usage{
tccq_library(code = character(), headers = character(), libraries = character(),
             files = character(), include_paths = character(), library_paths = character())
}
\arguments{
\item{code}{C source text.}
\item{headers}{header files, by name or by path. A signature that disagrees with one is an error.}
\item{libraries}{installed libraries, as for the linker's \option{-l}.}
\item{files}{paths of C source files.}
\item{include_paths, library_paths}{folders to search for headers and libraries.}
}
\details{
A signature is written as a function whose defaults and body are types.
\tabular{ll}{
\code{double(1)}, \code{integer(1)} \tab \code{double}, \code{int} \cr
\code{size(1)} \tab \code{size_t} \cr
\code{double(n)}, \code{integer(n)}, \code{raw(n)} \tab a pointer to constant elements \cr
\code{writable(double(n))} \tab a pointer to elements that may be written \cr
\code{NULL}, as the result \tab \code{void}
}
A size that is itself a parameter is checked against the vector's length. A function with writable
parameters returns the written vector, or a named list of them, and its arguments stay unchanged.
An R function of the same name is therefore its twin, which the interpreter uses.
\code{pure = TRUE} says that the functions have no other effect.
}
\value{An object for the \code{extlibs} argument of \code{\link{tccq_compile}}.}
\examples{
add <- function(a, b) a + b
kernel <- function(x) {
  declare(type(x = double(1)))
  declare(extern(add = function(a = double(1), b = double(1)) double(1), pure = TRUE))
  add(x, 1)
}
adder <- tccq_library(code = "double add(double a, double b) { return a + b; }")
tccq_compile(kernel, extlibs = list(adder))(2)
}
