//! Training the Yut Nori net.
