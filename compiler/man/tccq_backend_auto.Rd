\name{tccq_backend_auto}
\alias{tccq_backend_auto}
\alias{tccq_backend_shlib}
\alias{tccq_backend_source}
\alias{tccq_backend_tinycc}
\alias{tccq_optimisations}
\title{Choose What Builds the C Code}
\description{
\code{tinycc} compiles in memory with libtcc, in milliseconds. \code{shlib} builds vectorised code
with the C compiler that R is configured with. \code{auto} starts with the first, builds the second
in the background once the function has run for long enough, and then switches; where one of them is
not installed it uses the other. \code{source} returns the C code.
}
\usage{
tccq_backend_auto(skip = character(), dump = character(), verify_ir = FALSE,
                  assert_facts = FALSE, cc = NULL, flags = character(), cache = TRUE)
tccq_backend_shlib(skip = character(), dump = character(), verify_ir = FALSE,
                   assert_facts = FALSE, cc = NULL, flags = character(), cache = TRUE)
tccq_backend_tinycc(skip = character(), dump = character(), verify_ir = FALSE,
                    assert_facts = FALSE)
tccq_backend_source(skip = character(), dump = character(), verify_ir = FALSE,
                    assert_facts = FALSE)
tccq_optimisations()
}
\arguments{
\item{skip}{optimisations to leave out, from \code{tccq_optimisations()}, or \code{"all"}.}
\item{dump}{passes after which \code{mode = "ir"} also shows the code, or \code{"all"}.}
\item{verify_ir}{whether the compiler checks its own invariants after each pass.}
\item{assert_facts}{whether generated code tests what the compiler inferred, and aborts R if it is
  false. This is for testing the compiler.}
\item{cc}{the C compiler's command, one word per element.}
\item{flags}{more flags for it, one word per element. Some flags change results.}
\item{cache}{whether built libraries are kept in \code{tools::R_user_dir("tccq", "cache")}. The
  cache holds at most 64 MB, and can be deleted at any time.}
}
\value{A backend for \code{\link{tccq_compile}}; for \code{tccq_optimisations}, a character vector.}
\examples{
twice <- function(x) {
  declare(type(x = double(NA)))
  2 * x
}
optimised <- tccq_compile(twice, backend = tccq_backend_shlib(cache = FALSE))
optimised(c(1, NA))
tccq_stats(optimised)$tier
tccq_optimisations()
}
