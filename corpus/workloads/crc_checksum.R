# CRC-16 of each packet, and the number of bits in which neighbouring checksums differ.
kernel <- function(packets, poly = 4129L) {
  crc16 <- function(bytes) {
    Reduce(function(crc, byte) {
      crc <- bitwXor(crc, bitwShiftL(byte, 8))
      for (bit in 1:8) {
        top <- bitwAnd(crc, 0x8000) != 0
        crc <- bitwAnd(bitwShiftL(crc, 1), 0xFFFF)
        if (top) crc <- bitwXor(crc, poly)
      }
      crc
    }, bytes, 0xFFFF)
  }
  sums <- apply(packets, 2, crc16)
  ones <- function(a, b) sum(bitwAnd(bitwXor(a, b), 2^(0:15)) > 0)
  list(sums = sums, distance = mapply(ones, head(sums, -1), tail(sums, -1)))
}
inputs <- function() list(
  list(packets = matrix(sample(0:255, 320, TRUE), 16)),
  list(packets = matrix(1:4, 2), poly = 32773L)
)
large_input <- function() list(packets = matrix(sample(0:255, 32000, TRUE), 64))
