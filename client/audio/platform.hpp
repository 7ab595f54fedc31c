// What sound needs of the system.
#pragma once

namespace troupe::audio {

/// Keeps the system's sound libraries from writing to the terminal while they look for a device.
void hush_drivers();

}  // namespace troupe::audio
