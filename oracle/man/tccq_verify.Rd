\name{tccq_verify}
\alias{tccq_verify}
\alias{print.tccq_report}
\title{Check That a Compiled Function Is the Same Function}
\description{
Compiles \code{fn}, runs it and the interpreter on many inputs, and compares whole outcomes: the
value bit for bit, the error, warnings, messages, printed output, visibility, the random-number
state, and the arguments and free variables afterwards. A failing input is shrunk.
}
\usage{
tccq_verify(fn, n = 200L, seed = 1L, compiler = tccq::tccq_compile, inputs = list(),
            engines = c("tinycc", "shlib", "shlib-plain"), math = c("exact", "fast"))

\method{print}{tccq_report}(x, ...)
}
\arguments{
  \item{fn}{an R function.}
  \item{n}{the number of inputs to draw.}
  \item{seed}{a whole number that decides the inputs and the random-number state of each run.}
  \item{compiler}{a function that takes \code{fn} and returns a compiled function, such as
    \code{quickr::quick}.}
  \item{inputs}{a list of argument lists. They run first, and serve as examples for drawing.}
  \item{engines}{for the default compiler, the ways to compile: \code{"tinycc"} and \code{"shlib"},
    each also with \code{"-plain"} (passes off) or \code{"-checked"} (inferred facts asserted)
    appended, \code{"auto"} and \code{"fast"}.}
  \item{math}{\code{"fast"} holds numbers to an error bound, not to their bits. With the default
    compiler it selects the engine \code{"fast"}.}
  \item{x}{a report.}
  \item{...}{ignored.}
}
\details{
Inputs follow the function's \code{declare()} calls, tied and computed sizes included. They mix
valid subscripts and small counts with \code{NA}, \code{NaN}, infinities, negative zero, integer
limits, empty vectors, names and compact sequences. A few break a declaration, and must give an
error. An undeclared argument is modelled on \code{inputs}; without an example it is left to its
default, or else drawn as a double vector.

Two differences are excused, each for just the elements it reaches: where \code{NA} meets
\code{NaN} in one operation, and where R's byte code and its interpreter disagree.

The function runs in a forked process, so a crash or an endless loop is reported and the session
goes on. The session's random-number state is left as it was.
}
\value{
A list of class \code{"tccq_report"}:
  \item{ok}{\code{TRUE} if nothing differed and every engine had an input compared. An engine
    whose backend is not installed is left out.}
  \item{counts}{a data frame with a row per engine. Each input counts as \code{compared},
    \code{rejected} (it broke a declaration), \code{replayed} (the compiled function handed it to
    the interpreter), \code{refused}, \code{timed_out} (time or memory ran out) or
    \code{differed}. \code{excused} is the part of \code{compared} that needed an exception.}
  \item{findings}{a list with an entry per kind of difference: \code{engine}, \code{part},
    \code{signature}, \code{expected}, \code{got}, and the \code{seed} and shrunk \code{input}
    that show it.}
  \item{text}{the body of the printed report.}
}
\examples{
total <- function(x) {
  declare(type(x = double(NA)))
  sum(x)
}

# A "compiler" that forgets about missing values.
careless <- function(fn) function(x) sum(x, na.rm = TRUE)
tccq_verify(total, compiler = careless)

# In a test: expect_true(tccq_verify(total)$ok)
if (requireNamespace("tccq", quietly = TRUE)) tccq_verify(total, n = 50)
}
