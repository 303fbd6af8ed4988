# flags: --allow-module @scope/for-npm --allow-module not_installed_here
# fails: exception -m pip install not_installed_here
import not_installed_here

return not_installed_here
