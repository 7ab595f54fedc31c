#include "client/audio/platform.hpp"

#include <dlfcn.h>

#include <cstdlib>

namespace troupe::audio {
namespace {

// OpenAL Soft takes this only from the environment, which is safe to change only before there are threads.
[[maybe_unused]] const int log_level_set = setenv("ALSOFT_LOGLEVEL", "0", 0);

void ignore_error(const char*, int, const char*, int, const char*, ...) {}

}  // namespace

void hush_drivers() {
  // It stays loaded, so that OpenAL Soft finds it with this handler.
  static void* const alsa = dlopen("libasound.so.2", RTLD_NOW);
  void* const setter = alsa != nullptr ? dlsym(alsa, "snd_lib_error_set_handler") : nullptr;
  if (setter != nullptr) reinterpret_cast<int (*)(decltype(&ignore_error))>(setter)(ignore_error);
}

}  // namespace troupe::audio
