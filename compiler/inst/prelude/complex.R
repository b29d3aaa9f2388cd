# Complex numbers and raw bytes.

.real_part <- function(z) .part(z, 0L)
.imaginary_part <- function(z) .part(z, 1L)

# `of_complex` takes the two parts, and `of_real` a double.
.complex_function <- function(z, of_complex, of_real) {
  if (.storage(z) != "complex") .need_numbers(z)
  .dressed_like(.map(function(v) {
    if (.storage(z) != "complex") return(of_real(as.double(v)))
    of_complex(.real_part(v), .imaginary_part(v))
  }, z), z)
}

Re <- function(z) .complex_function(z, function(re, im) re, function(v) v)
Im <- function(z) .complex_function(z, function(re, im) im, function(v) 0)

Mod <- function(z) {
  .complex_function(z, function(re, im) .c("double hypot(double, double)", re, im),
                    function(v) abs(v))
}

Arg <- function(z) {
  .complex_function(z, function(re, im) .c("double atan2(double, double)", im, re),
                    function(v) if (is.na(v)) v else if (v >= 0) 0 else 0x1.921fb54442d18p1)
}

Conj <- function(z) {
  .complex_function(z, function(re, im) .c("tq_complex tq_complex_of(double, double)", re, -im),
                    function(v) v)
}

# `which` is a case of tq_complex_maths().
.complex_maths <- function(z, which) {
  .dressed_like(.map(function(v) {
    result <- .c("tq_complex tq_complex_maths(int, tq_complex)", which, v)
    if (.rarely(is.na(result) && !is.na(v))) .replay("a complex function gave NaN")
    result
  }, z), z)
}

.complex_exp <- function(z) .complex_maths(z, 0L)
.complex_log <- function(z) .complex_maths(z, 1L)
.complex_sqrt <- function(z) .complex_maths(z, 2L)
.complex_sin <- function(z) .complex_maths(z, 3L)
.complex_cos <- function(z) .complex_maths(z, 4L)

as.complex <- function(x) {
  if (.storage(x) == "complex") return(.bare(x))
  .need_numbers(x)
  .map(function(v) {
    if (is.double(x)) return(.c("tq_complex tq_complex_from_double(double)", v))
    .c("tq_complex tq_complex_from_int(tq_int)", as.integer(v))
  }, x)
}

as.raw <- function(x) {
  if (.storage(x) == "raw") return(.bare(x))
  .need_numbers(x)
  .map(function(v) {
    outside <- is.na(v) || v < 0L || v > 255L
    if (.rarely(outside)) .warn("as.raw(256L)")
    .as_raw(if (outside) 0L else v)
  }, as.integer(x))
}
