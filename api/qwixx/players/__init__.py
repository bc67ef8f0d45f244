"""People, who keep one id across tournaments, and the name that each reader sees for them."""
