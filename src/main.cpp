#include <cstdlib>
#include <string>
#include <vector>

#include "program/program.h"

int main(int argc, char** argv) {
  // Everything is flushed and closed by now, and the libraries' static destructors would only cost time.
  std::quick_exit(skep::program::RunProgram({argv, argv + argc}));
}
