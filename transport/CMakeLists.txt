troupe_library(transport core_base Boost::headers OpenSSL::SSL)
