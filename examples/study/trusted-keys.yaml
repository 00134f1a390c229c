# The public keys whose signatures count. `langbench keygen` adds to it.
keys:
  - name: study
    key: e2ecb4e5ca84cf5af827455fbb2ea970a8a51bb2303038ebececa116ba39e85d
