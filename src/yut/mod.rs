//! The rules and notation of Yut Nori.
